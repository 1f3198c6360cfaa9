package dev.askjdbc.agent.sources;

import dev.askjdbc.agent.call.text.Digest;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.meaning.Guidance;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Field;
import dev.askjdbc.guard.shape.Origin;
import dev.askjdbc.guard.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a stored plan rests on. A plan is replaced only when this changes. */
final class PlanBasis {
  private record Subject(String written, String sql, String question, String withHistory) {}

  private PlanBasis() {}

  /** A digest of the schema that a query touches, and of the knowledge that bears on it. */
  static String of(Approved query, Question question, Catalog catalog) {
    Subject subject =
        new Subject(query.written(), query.sql(), question.text(), Guidance.subject(question));
    return catalog.remembered(subject, () -> digest(query, subject, Knowledge.of(catalog)));
  }

  private static String digest(Approved query, Subject subject, Knowledge knowledge) {
    List<String> meaning = new ArrayList<>(knowledge.fingerprint(subject.withHistory()));
    knowledge.review(query, subject.question()).forEach(finding -> meaning.add(finding.message()));
    return Digest.of(schemaOf(query), meaning);
  }

  private static String schemaOf(Approved query) {
    Shape shape = query.shape();
    Stream<Optional<Origin>> returned = shape.query().fields().stream().map(Field::origin);
    List<String> columns =
        Stream.concat(shape.columns().stream().map(Expr.ColumnRef::origin), returned)
            .flatMap(Optional::stream)
            .map(origin -> origin + " " + origin.column().kind() + " " + origin.column().comment())
            .distinct()
            .sorted()
            .toList();
    List<String> tables =
        shape.tables().stream()
            .map(table -> (table.name() + " " + table.comment()).strip())
            .toList();
    return Digest.of(tables, columns);
  }
}
