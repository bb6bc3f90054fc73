package library;

import static org.junit.Assert.*;

import graphwalker.GraphWalkerAdapter;
import java.util.List;
import org.graphwalker.java.test.TestExecutor;
import org.junit.*;

public class BothEnginesTest {
  private static final Class<?>[] STEPS = {DeskSteps.class, ShelfSteps.class, CafeSteps.class};

  @Before
  public void mend() {
    Library.isFaulty = false;
    Library.calls.clear();
  }

  private static void assertAllRan() {
    List<String> calls = Library.calls;
    assertEquals(List.of("open", "before e_Enter", "e_Enter", "after", "before v_Desk"), calls.subList(0, 5));
    assertTrue(calls.containsAll(List.of("e_Pass", "e_GiveBack", "e_Pay")));
    assertEquals("shut", calls.get(calls.size() - 1));
  }

  @Test
  public void passesUnderGraphWalkerForJava() throws Exception {
    assertEquals(List.of(), new TestExecutor(STEPS).execute(true).getErrors());
    assertAllRan();
  }

  @Test
  public void passesUnderTheAdapter() throws Exception {
    GraphWalkerAdapter.run(STEPS);
    assertAllRan();
  }

  @Test
  public void aFaultFailsUnderBothAndIsShrunk() throws Exception {
    Library.isFaulty = true;
    assertTrue(new TestExecutor(STEPS).execute(true).hasErrors());
    var failure = assertThrows(AssertionError.class,
        () -> GraphWalkerAdapter.run(List.of(STEPS), "--seed", "1", "--cases", "target/cases", "--max-failures", "1"));
    assertTrue(failure.getMessage(), failure.getMessage().matches("(?s).*books on loan.*ShelfSteps.java.* 12\\. e_GiveBack\n.*"));
    assertTrue(failure.getCause().getMessage().startsWith("books on loan"));
  }
}
