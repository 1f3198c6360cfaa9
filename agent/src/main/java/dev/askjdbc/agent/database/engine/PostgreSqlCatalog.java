package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.SQLException;

/** Reads PostgreSQL's catalog. */
final class PostgreSqlCatalog {
  /**
   * A partition is listed only for a role that may read it and not its parent. An extension's
   * relations are not the user's data.
   */
  private static final String RELATIONS =
      """
      WITH r AS (
        SELECT c.oid, c.xmin, c.ctid, c.relname, c.relkind, c.relrowsecurity, c.relpersistence,
          c.relnamespace, c.relispartition,
          CASE c.relpersistence WHEN 't' THEN 'pg_temp' ELSE n.nspname END AS nspname
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND (NOT c.relispartition
            OR has_any_column_privilege(c.oid, 'SELECT') AND NOT EXISTS (
              SELECT FROM pg_catalog.pg_inherits i JOIN pg_catalog.pg_class p ON p.oid = i.inhparent
              WHERE i.inhrelid = c.oid AND has_schema_privilege(p.relnamespace, 'USAGE')
                AND has_any_column_privilege(p.oid, 'SELECT')))
          AND (n.nspname !~ '^(pg_|information_schema$)' OR n.oid = pg_my_temp_schema())
          AND c.oid NOT IN (SELECT objid FROM pg_catalog.pg_depend
            WHERE classid = 'pg_class'::regclass AND deptype = 'e'))
      """;

  /** Any change to a row of the catalog, grants included, gives it a new version. */
  static final String STAMP =
      RELATIONS
          + """
          SELECT count(*), sum(hashtext(xmin::text || ctid::text)) FROM (
            SELECT xmin, ctid FROM r
            UNION ALL SELECT a.xmin, a.ctid FROM pg_catalog.pg_attribute a
              JOIN r ON r.oid = a.attrelid WHERE a.attnum > 0
            UNION ALL SELECT k.xmin, k.ctid FROM pg_catalog.pg_constraint k JOIN r ON r.oid = k.conrelid
            UNION ALL SELECT i.xmin, i.ctid FROM pg_catalog.pg_index i JOIN r ON r.oid = i.indrelid
            UNION ALL SELECT w.xmin, w.ctid FROM pg_catalog.pg_rewrite w JOIN r ON r.oid = w.ev_class
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_description WHERE objoid >= 16384
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_namespace WHERE nspname !~ '^pg_'
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_enum
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_policy
            UNION ALL SELECT d.xmin, d.ctid FROM pg_catalog.pg_attrdef d JOIN r ON r.oid = d.adrelid
            UNION ALL SELECT h.xmin, h.ctid FROM pg_catalog.pg_inherits h JOIN r ON r.oid = h.inhrelid
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_proc WHERE oid >= 16384
            UNION ALL SELECT xmin, ctid FROM pg_catalog.pg_auth_members) versions""";

  /** A view that calls a function of the user's may be asking who the tenant is. */
  private static final String TABLES =
      RELATIONS
          + """
          SELECT nspname, relname, relkind IN ('v', 'm'), concat_ws(' ', obj_description(oid, 'pg_class'),
              CASE WHEN relkind = 'r' AND oid IN (SELECT inhparent FROM pg_catalog.pg_inherits)
                THEN 'Its rows include those of the tables that inherit its columns.' END),
            CASE WHEN relkind IN ('v', 'm') THEN pg_get_viewdef(oid) END,
            relrowsecurity OR relkind = 'f' OR relpersistence = 't' OR oid IN (
              SELECT w.ev_class FROM pg_catalog.pg_rewrite w JOIN pg_catalog.pg_depend d
                ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid
              WHERE d.refclassid = 'pg_proc'::regclass)
          FROM r""";

  private static final String COLUMNS =
      RELATIONS
          + """
          SELECT r.nspname, r.relname, a.attname,
            CASE t.typtype WHEN 'd' THEN format_type(t.typbasetype, t.typtypmod)
              ELSE format_type(a.atttypid, a.atttypmod) END,
            NOT a.attnotnull, col_description(r.oid, a.attnum),
            has_schema_privilege(r.relnamespace, 'USAGE')
              AND has_column_privilege(r.oid, a.attnum, 'SELECT'),
            CASE WHEN t.typtype IN ('e', 'd') THEN (
              SELECT string_agg(quote_literal(e.enumlabel), ',' ORDER BY e.enumsortorder)
              FROM pg_catalog.pg_enum e WHERE e.enumtypid IN (t.oid, t.typbasetype)) END,
            CASE WHEN a.atthasdef THEN (SELECT pg_get_expr(adbin, adrelid) FROM pg_catalog.pg_attrdef
              WHERE adrelid = r.oid AND adnum = a.attnum AND adbin::text LIKE '%{VAR %') END
          FROM r JOIN pg_catalog.pg_attribute a ON a.attrelid = r.oid
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
          WHERE a.attnum > 0 AND NOT a.attisdropped ORDER BY r.oid, a.attnum""";

  /** Subqueries by key stay linear even before the catalog's own statistics are up to date. */
  private static final String KEYS =
      RELATIONS
          + """
          SELECT r.nspname, r.relname, k.sort, k.id,
            (SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = r.oid AND attnum = p.own),
            (SELECT n.nspname FROM pg_catalog.pg_class c
              JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = k.target),
            (SELECT relname FROM pg_catalog.pg_class WHERE oid = k.target),
            (SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = k.target AND attnum = p.other)
          FROM r JOIN (
            SELECT conrelid AS rel, 'FOREIGN' AS sort, oid AS id, conkey AS own, confrelid AS target,
              confkey AS other FROM pg_catalog.pg_constraint WHERE contype = 'f'
              AND (conparentid = 0 OR confrelid NOT IN (SELECT oid FROM r WHERE relispartition))
            UNION ALL
            SELECT indrelid, CASE WHEN indisprimary THEN 'PRIMARY' ELSE 'UNIQUE' END, indexrelid,
              (indkey::int2[])[0:indnkeyatts - 1], NULL, NULL FROM pg_catalog.pg_index
            WHERE indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL) k ON k.rel = r.oid,
            unnest(k.own, k.other) WITH ORDINALITY p (own, other, position)
          ORDER BY k.id, p.position""";

  /** Each listed partition or inheriting table, beside each table that it is a part of. */
  private static final String PARTS =
      RELATIONS
          + """
          SELECT r.nspname, r.relname, n.nspname, p.relname
          FROM r, LATERAL (WITH RECURSIVE up (id) AS (SELECT r.oid UNION ALL
              SELECT inhparent FROM pg_catalog.pg_inherits JOIN up ON inhrelid = id) TABLE up) up
            JOIN pg_catalog.pg_class p ON p.oid = up.id
            JOIN pg_catalog.pg_namespace n ON n.oid = p.relnamespace
          WHERE r.oid IN (SELECT inhrelid FROM pg_catalog.pg_inherits) AND p.oid <> r.oid""";

  /** Each table with row security: all its conditions on reading, and those that bind this role. */
  private static final String POLICIES =
      RELATIONS
          + """
          SELECT nspname, relname, string_agg(pg_get_expr(polqual, polrelid), ' '),
            CASE WHEN row_security_active(r.oid) THEN concat('secured ',
              string_agg(polpermissive || pg_get_expr(polqual, polrelid), ' ' ORDER BY polname)
                FILTER (WHERE EXISTS (SELECT FROM unnest(polroles) bound
                  WHERE CASE bound WHEN 0 THEN true ELSE pg_has_role(bound, 'USAGE') END))) END
          FROM r LEFT JOIN pg_catalog.pg_policy ON polrelid = r.oid AND polcmd IN ('r', '*')
          WHERE relrowsecurity GROUP BY r.oid, nspname, relname""";

  /** A compiled function cannot be read, but an immutable one does not depend on the session. */
  private static final String BODIES =
      """
      SELECT p.proname, CASE WHEN l.lanname NOT IN ('c', 'internal') THEN pg_get_functiondef(p.oid)
        WHEN p.provolatile = 'i' THEN 'immutable' END
      FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = p.prolang
      WHERE p.oid >= 16384 AND p.prokind = 'f'""";

  /** An extension's overloads, and those that their author declared immutable, are trusted. */
  private static final String FUNCTIONS =
      """
      SELECT p.proname FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
      WHERE p.oid >= 16384 AND p.provolatile <> 'i' AND p.prokind <> 'p'
        AND n.nspname = ANY (current_schemas(true))
        AND p.oid NOT IN (SELECT objid FROM pg_catalog.pg_depend
          WHERE classid = 'pg_proc'::regclass AND deptype = 'e')""";

  private PostgreSqlCatalog() {}

  static Listing list(ReadOnlyScope scope, Dialect dialect) throws SQLException {
    // Compiling these queries can take seconds, far longer than running them.
    scope.beforeNext("SELECT set_config(name, 'off', true) FROM pg_settings WHERE name = 'jit'");
    Listing listing = new CatalogQueries(TABLES, COLUMNS, KEYS, FUNCTIONS).read(scope, dialect);
    scope.rows(PARTS).forEach(row -> listing.part(row.table(1), row.table(3)));
    scope.rows(POLICIES).forEach(row -> listing.secure(row.table(1), row.text(3), row.text(4)));
    scope.rows(BODIES).forEach(row -> listing.body(row.text(1), row.text(2)));
    return listing;
  }
}
