package dev.askjdbc.guard.dialect;

/** Something that only some engines do. A dialect's file lists its own under {@code [features]}. */
public enum Feature {
  // How text is split into tokens.

  /** A backslash escapes the next character in any string. */
  BACKSLASH_ESCAPES,
  /** A backslash escapes the next character in {@code E'text'}. */
  ESCAPE_STRINGS,
  /** A string may be written {@code $$text$$}. */
  DOLLAR_STRINGS,
  /** A string may be written {@code $tag$text$tag$}. */
  DOLLAR_TAGS,
  /** Double quotes make a string or a name, depending on the session's mode. */
  DOUBLE_QUOTED_STRINGS,
  /** A word in double quotes that names no column is a string. */
  UNKNOWN_NAMES_ARE_STRINGS,
  /** A name may be quoted with backticks. */
  BACKTICK_NAMES,
  /** A name in backticks changes case as a bare one does. */
  BACKTICKS_FOLD,
  /** A name may be quoted with square brackets. */
  BRACKET_NAMES,
  /** Square brackets quote a name in some session modes. */
  BRACKET_NAMES_BY_MODE,
  /** {@code #} begins a comment. */
  HASH_COMMENTS,
  /** {@code --} begins a comment only before white space. */
  SPACE_AFTER_DASHES,

  /** {@code //} begins a comment. */
  SLASH_COMMENTS,
  /** A carriage return ends a line comment. */
  RETURN_ENDS_COMMENT,
  /** Block comments nest. */
  NESTED_COMMENTS,
  /** The engine runs a block comment that begins with {@code !} or {@code M!}. */
  EXECUTABLE_COMMENTS,
  /** A number may be written {@code 0xFF}. */
  HEX_NUMBERS,
  /** A number may be written {@code 1_000}. */
  DIGIT_SEPARATORS,
  /** Any run of operator characters is one operator. */
  FREE_FORM_OPERATORS,
  /** Only a backslash puts a quote in a string; two quotes end one string and begin another. */
  QUOTES_NEVER_DOUBLED,
  /** A backslash escapes the next character in a quoted name. */
  ESCAPES_IN_NAMES,
  /** {@code ]]} puts a bracket in a name that is quoted with brackets. */
  DOUBLED_BRACKETS,
  /** A backslash is plain in {@code r'text'}. */
  RAW_STRINGS,
  /** A string may choose its own delimiters, as {@code q'[text]'} does. */
  DELIMITED_STRINGS,
  /** Only {@code N'text'} keeps every character. */
  NATIONAL_STRINGS,
  /**
   * A dollar sign and braces are replaced by a setting or an environment variable, even in a
   * string.
   */
  VARIABLE_SUBSTITUTION,
  /** It is not known whether a backslash escapes. */
  UNKNOWN_ESCAPES,

  // How names are resolved.

  /** A schema's name is stored as {@code catalog.schema}. */
  CATALOG_IN_SCHEMA,
  /** {@code FROM dual} reads one row of no table. */
  DUAL_TABLE,
  /** A table wins over a CTE of the same name. */
  TABLES_HIDE_CTES,
  /** TRUE and FALSE mean a column if there is one of that name. */
  COLUMNS_HIDE_BOOLEANS,
  /** A setting or a collation decides whether the case of a name counts. */
  CASE_BY_SETTING,
  /** One pair of quotes may hold a whole dotted path. */
  DOTS_IN_QUOTED_NAMES,
  /**
   * An output's alias counts only in ORDER BY, and a name that is no column may call a function.
   */
  STRICT_NAMES,
  /** {@code IN (name)} reads the table of that name. */
  IN_READS_TABLES,
  /** A nested WITH can lose sight of an outer CTE. */
  NESTED_WITH_LOSES_CTES,
  /** A CTE can read itself and later CTEs without the word RECURSIVE. */
  IMPLICIT_RECURSION,
  /** A CTE can read itself only in the last branch of a UNION. */
  RECURSION_IN_LAST_BRANCH,
  /** A subquery in FROM sees the sources before it without the word LATERAL. */
  IMPLICIT_LATERAL,
  /** A join's condition sees the tables that follow it. */
  ON_SEES_LATER_TABLES,
  /** {@code column.field} reads a field of a column. */
  STRUCT_FIELDS,
  /** A table's name, used as a value, is its whole row. */
  ROW_VALUES,
  /** {@code alias.name} calls {@code name(alias)} if there is no such column. */
  FIELD_CALLS,
  /** {@code value.name()} calls {@code name(value)}. */
  METHOD_CALLS,
  /** One output can become many columns, as {@code COLUMNS(*)} and {@code struct.*} do. */
  STAR_EXPRESSIONS,
  /** An output with no alias is named after its function or type, not by its text. */
  OUTPUTS_NAMED_BY_FUNCTION,
  /** The columns of VALUES are named {@code column1}, {@code column2} and so on. */
  NUMBERED_VALUES_COLUMNS,
  /** Any function may stand in FROM, where it makes a column of its own name. */
  SCALAR_FUNCTIONS_IN_FROM,
  /** A view's definition is spelt for the search path of whoever reads it. */
  VIEWS_SPELT_FOR_READER,
  /** A view's definition is read in its author's schema, which the catalog does not tell. */
  VIEWS_READ_IN_AUTHORS_SCHEMA,
  /** A view's list of columns picks outputs of its query by name, in any order. */
  VIEW_COLUMNS_BY_NAME,

  // Which syntax the engine has.

  /** VALUES does not make a table, so rows are written as SELECTs joined by UNION ALL. */
  ROWS_BY_UNION,
  /** It has FULL JOIN. */
  FULL_JOIN,
  /** It has LATERAL. */
  LATERAL,
  /** It has {@code FROM ONLY table}. */
  ONLY_TABLE,
  /** It has SEMI, ANTI, ASOF and POSITIONAL joins. */
  SPECIAL_JOINS,
  /** It has STRAIGHT_JOIN and the options that may follow SELECT. */
  OPTIMIZER_WORDS,
  /** It has USE INDEX, FORCE INDEX and IGNORE INDEX. */
  INDEX_HINTS,
  /** It has CROSS APPLY and OUTER APPLY. */
  APPLY,
  /** Parentheses after a table's alias hold hints, which can lock or read uncommitted rows. */
  TABLE_HINTS,
  /** It has {@code FROM table FINAL}. */
  FINAL_MODIFIER,
  /** It has NOT INDEXED. */
  NOT_INDEXED,
  /** A string in FROM names a file. */
  FILES_AS_TABLES,
  /** A query may begin with FROM. */
  FROM_FIRST,
  /** It has PIVOT and UNPIVOT. */
  PIVOT,
  /** It has QUALIFY. */
  QUALIFY,
  /** MINUS means EXCEPT. */
  MINUS,
  /** The rows of VALUES need no parentheses. */
  BARE_VALUES,
  /** GROUP BY takes ASC and DESC. */
  ORDERED_GROUP_BY,
  /** ORDER BY takes NULLS FIRST and NULLS LAST. */
  NULLS_LAST,
  /** GROUP BY may name an output by its alias. */
  GROUP_BY_ALIAS,
  /** An alias may come first, as in {@code total: sum(x)}. */
  PREFIX_ALIASES,
  /** An alias may be a string. */
  STRING_ALIASES,
  /** A subquery's alias may list new names for its columns. */
  SUBQUERY_COLUMN_LISTS,
  /** A star takes EXCEPT and the like. */
  STAR_MODIFIERS,
  /** It has {@code ARRAY[1, 2]} and subscripts. */
  ARRAYS,
  /** An array, or one inside another, may be written {@code [1, 2]}. */
  BARE_ARRAYS,
  /** It has structs and maps in braces, and list comprehensions. */
  COLLECTION_LITERALS,
  /** A dot after any value reads a field of it. */
  FIELD_ACCESS,
  /** A function may take a lambda. */
  LAMBDAS,
  /** An argument may be written {@code name => value}. */
  NAMED_ARGUMENTS,
  /** An array may be passed as VARIADIC. */
  VARIADIC,
  /** It has {@code CONVERT(type, value)}. */
  CONVERT_TYPE_FIRST,
  /** A lambda may be a function's first argument. */
  LAMBDAS_FIRST,
  /** An aggregate may take two lists, as {@code quantile(0.9)(x)} does. */
  PARAMETRIC_AGGREGATES,
  /** {@code value:field} reads a field of a value. */
  COLON_PATHS,

  /** It has {@code CONVERT(value, type)}. */
  CONVERT_TO_TYPE,
  /** It has JSON_TABLE. */
  JSON_TABLE,
  /** It has IS JSON. */
  IS_JSON,
  /** It has AT LOCAL. */
  AT_LOCAL,
  /** IN may be followed by any value that is a list. */
  IN_WITHOUT_PARENTHESES,
  /** {@code :=} assigns to a session variable. */
  VARIABLES,
  /** It has {@code ! && <=>}, BINARY, DIV, MOD and XOR, and {@code ||} means OR. */
  MYSQL_OPERATORS,
  /** {@code @} takes an absolute value. */
  ABSOLUTE_OPERATOR,
  /** {@code |/} and {@code ||/} take roots. */
  ROOT_OPERATORS,
  /** {@code //} divides whole numbers and {@code **} raises to a power. */
  DOUBLED_OPERATORS,
  /** Some operators contain a question mark, which JDBC needs doubled. */
  QUESTION_MARK_OPERATORS,
  /** {@code ||} and the JSON arrows bind more tightly than addition. */
  TIGHT_CONCATENATION,

  // What queries mean.

  /** Dividing whole numbers drops the fraction. */
  INTEGER_DIVISION,
  /** A quotient of exact numbers has at most a few more places than they have. */
  SHORT_QUOTIENTS,
  /** An ascending order puts NULL first. */
  NULLS_FIRST_ASCENDING,
  /** A descending order puts NULL first. */
  NULLS_FIRST_DESCENDING,
  /** A column that is neither grouped nor aggregated takes the value of any row. */
  LOOSE_GROUP_BY,
  /** Beside a lone MIN or MAX, an ungrouped column comes from the row that holds it. */
  ROW_OF_EXTREME,
  /** MIN and MAX of several arguments are not aggregates. */
  SCALAR_MIN_MAX,
  /** A floating-point number can be NaN or infinite. */
  NAN,
  /** Any word is a type, and any column can hold any value. */
  DYNAMIC_TYPES,
  /** Dates and timestamps are stored and compared as text. */
  DATES_AS_TEXT,
  /** An empty string is NULL. */
  EMPTY_STRING_IS_NULL,
  /** A plain string may not compare with a date. */
  TYPED_DATE_LITERALS,
  /** The average of whole numbers drops the fraction. */
  INTEGER_AVERAGE,
  /** ORDER BY and LIMIT after a UNION apply to its last branch alone. */
  TAIL_OF_LAST_BRANCH,
  /** A limit can end only a query that has an ORDER BY. Any other takes TOP. */
  LIMIT_NEEDS_ORDER,
  /** A query whose labels repeat can take no limit. */
  LIMIT_NEEDS_DISTINCT_LABELS,
  /** Every output of a subquery in FROM or of a CTE must have a name. */
  SUBQUERY_OUTPUTS_NEED_NAMES,
  /** LIMIT cannot follow VALUES. */
  VALUES_TAKE_NO_LIMIT,
  /** Selecting everything from an ordered subquery keeps its order. */
  SUBQUERY_KEEPS_ORDER,
  /** Selecting everything from a subquery keeps labels that repeat. */
  SUBQUERY_KEEPS_LABELS
}
