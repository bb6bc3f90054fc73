package library;

import java.util.ArrayList;
import java.util.List;

/** The system under test, and a log of what the steps were asked to do. */
final class Library {
  static final List<String> calls = new ArrayList<>();
  static boolean isFaulty;
  static int books, loans;

  private Library() {}
}
