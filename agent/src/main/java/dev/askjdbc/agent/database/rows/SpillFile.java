package dev.askjdbc.agent.database.rows;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a temporary file, written once and then read a page at a time, in any order. The file is
 * created owner-only and opened to be deleted, so not even a killed JVM leaves it behind.
 *
 * <p>In a profile of five million rows from PostgreSQL, writing them here and reading them back
 * took a quarter of the time, and waiting for the server half.
 */
final class SpillFile implements Closeable {
  private static final int PAGE_BYTES = 1 << 16;

  private record Page(long firstRow, int rows, long offset, int length) {}

  private final FileChannel file;
  private final Codec codec = new Codec();
  private final NavigableMap<Long, Page> pages = new TreeMap<>();
  private final int width;
  private long rowsWritten;
  private long bytesWritten;
  private int rowsPending;

  private ByteBuffer bytes = Codec.allocate(2 * PAGE_BYTES);
  private long firstLoaded;
  private @Nullable Object[][] loaded = {};

  SpillFile(int width) throws IOException {
    this.width = width;
    this.file =
        FileChannel.open(Files.createTempFile("askjdbc-", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Copies the row, so the caller may use its array again. */
  void add(@Nullable Object[] row) throws IOException {
    for (Object stored : row) {
      codec.write(stored);
    }
    rowsPending++;
    if (codec.page().position() >= PAGE_BYTES) {
      flush();
    }
  }

  /** Makes every row added so far readable. */
  void flush() throws IOException {
    ByteBuffer page = codec.page().flip();
    pages.put(rowsWritten, new Page(rowsWritten, rowsPending, bytesWritten, page.limit()));
    while (page.hasRemaining()) {
      bytesWritten += file.write(page);
    }
    page.clear();
    rowsWritten += rowsPending;
    rowsPending = 0;
  }

  @Nullable Object[] get(long row) throws IOException {
    if (row < firstLoaded || row >= firstLoaded + loaded.length) {
      load(requireNonNull(pages.floorEntry(row)).getValue());
    }
    return loaded[(int) (row - firstLoaded)];
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void load(Page page) throws IOException {
    if (bytes.capacity() < page.length()) {
      bytes = Codec.allocate(page.length());
    }
    bytes.clear().limit(page.length());
    while (bytes.hasRemaining()) {
      if (file.read(bytes, page.offset() + bytes.position()) < 0) {
        throw new EOFException("the file was cut short");
      }
    }
    bytes.flip();
    @Nullable Object[][] rows = new Object[page.rows()][];
    for (int i = 0; i < rows.length; i++) {
      @Nullable Object[] row = new Object[width];
      for (int column = 0; column < width; column++) {
        row[column] = codec.read(bytes);
      }
      rows[i] = row;
    }
    loaded = rows;
    firstLoaded = page.firstRow();
  }
}
