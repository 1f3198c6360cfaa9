package dev.askjdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Times contenders that do the same work. They take turns in short rounds, in shuffled order, and
 * each is compared with the first within a round. So whatever else slows the machine or the
 * database slows them alike, which JMH's one benchmark after another cannot arrange.
 */
final class Race {
  private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("bench.seconds", 8));
  private static final int FEWEST_ROUNDS = 9;

  /** One turn. It returns a checksum of its work, on which all contenders must agree. */
  interface Lap {
    long run() throws SQLException;
  }

  /** Something done outside the timed part. */
  interface Chore {
    void run() throws SQLException;
  }

  private final String title;
  private final Map<String, Lap> contenders = new LinkedHashMap<>();
  private final Map<String, List<Long>> nanos = new HashMap<>();
  private final Random random = new Random(1);
  private Chore beforeEachTurn = () -> {};

  Race(String title) {
    this.title = title;
  }

  /** The first to enter is the yardstick. */
  Race enter(String name, Lap lap) {
    contenders.put(name, lap);
    return this;
  }

  Race beforeEachTurn(Chore chore) {
    beforeEachTurn = chore;
    return this;
  }

  /** Warms up, races and prints one line. */
  void run() throws SQLException {
    rounds(1, LENGTH.dividedBy(2));
    nanos.clear();
    rounds(FEWEST_ROUNDS, LENGTH);

    List<String> names = List.copyOf(contenders.keySet());
    List<Long> yardstick = nanos.get(names.get(0));
    double millis = quantile(yardstick.stream().mapToDouble(time -> time / 1e6), 0.5);
    List<String> parts = new ArrayList<>();
    parts.add("%d rounds | %s %.2f ms".formatted(yardstick.size(), names.get(0), millis));
    names.stream().skip(1).forEach(name -> parts.add(compare(name, yardstick)));
    report(title, String.join(" | ", parts));
  }

  /** The usual time of a short lap by itself, over enough laps to outlast a slow spell. */
  static double medianMillis(Lap lap) throws SQLException {
    double[] millis = new double[201];
    for (int i = 0; i < millis.length; i++) {
      long start = System.nanoTime();
      lap.run();
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    return quantile(DoubleStream.of(millis), 0.5);
  }

  static void report(String title, String figures) {
    System.out.println("FIGURE " + title + " | " + figures);
  }

  private void rounds(int fewest, Duration shortest) throws SQLException {
    List<String> order = new ArrayList<>(contenders.keySet());
    long end = System.nanoTime() + shortest.toNanos();
    for (int round = 0; round < fewest || System.nanoTime() - end < 0; round++) {
      Collections.shuffle(order, random);
      Set<Long> checksums = new HashSet<>();
      for (String name : order) {
        beforeEachTurn.run();
        long start = System.nanoTime();
        long checksum = contenders.get(name).run();
        long time = System.nanoTime() - start;
        nanos.computeIfAbsent(name, unused -> new ArrayList<>()).add(time);
        checksums.add(checksum);
      }
      assertThat(checksums).as("the checksums of one round").hasSize(1);
    }
  }

  /** The ratio of totals shows what a median hides: a cost that only some rounds pay. */
  private String compare(String name, List<Long> yardstick) {
    List<Long> times = nanos.get(name);
    double[] ratios =
        IntStream.range(0, times.size())
            .mapToDouble(round -> (double) times.get(round) / yardstick.get(round))
            .toArray();
    return "%s x%.3f (quartiles %.2f to %.2f, total x%.2f)"
        .formatted(
            name,
            quantile(DoubleStream.of(ratios), 0.5),
            quantile(DoubleStream.of(ratios), 0.25),
            quantile(DoubleStream.of(ratios), 0.75),
            total(times) / total(yardstick));
  }

  private static double quantile(DoubleStream values, double share) {
    double[] sorted = values.sorted().toArray();
    return sorted[(int) Math.round(share * (sorted.length - 1))];
  }

  private static double total(List<Long> times) {
    return times.stream().mapToDouble(Long::doubleValue).sum();
  }
}
