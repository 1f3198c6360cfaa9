package dev.askjdbc.agent.call;

/** What becomes of a call's pooled connection while it waits for a model, or for another asker. */
public interface LongWaits {
  /** For a call that has nothing to give back. */
  LongWaits KEEP_CONNECTION =
      new LongWaits() {
        @Override
        public boolean begin() {
          return false;
        }

        @Override
        public void end() {}
      };

  /** Gives the connection back to its pool if that loses nothing, and says whether it is there. */
  boolean begin();

  /**
   * Borrows a connection again. The next query would do that too, but within its own time limit,
   * and a check that runs out of time is lost.
   */
  void end();
}
