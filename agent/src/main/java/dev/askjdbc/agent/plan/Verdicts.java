package dev.askjdbc.agent.plan;

import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Verdict;
import java.util.Optional;

/** Remembers the guard's verdicts along with the catalog, so that a repeat parses nothing. */
public final class Verdicts {
  private record Checked(String sql) {}

  private Verdicts() {}

  public static Verdict on(String sql, Catalog catalog) {

    Expansion expansion = catalog.derived(Expansion.class, plain -> plain.guard()::check);
    return catalog.remembered(new Checked(sql), () -> expansion.check(sql));
  }

  /** The query, if the guard approves it against this catalog. */
  public static Optional<Approved> approved(String sql, Catalog catalog) {
    return on(sql, catalog) instanceof Approved query ? Optional.of(query) : Optional.empty();
  }
}
