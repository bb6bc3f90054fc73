package library;

import static org.junit.Assert.assertEquals;

import org.graalvm.polyglot.Value;
import org.graphwalker.core.machine.ExecutionContext;
import org.graphwalker.java.annotation.*;

@GraphWalker(value = "random(edge_coverage(100))", start = "e_Enter")
public class DeskSteps extends ExecutionContext implements Desk {
  @BeforeExecution
  public void open() {
    Library.books = Library.loans = 0;
    Library.calls.add("open");
  }

  @AfterExecution
  public void shut() {
    Library.calls.add("shut");
  }

  @BeforeElement
  public void before() {
    Library.calls.add("before " + getCurrentElement().getName());
  }

  @AfterElement
  public void after() {
    Library.calls.add("after");
  }

  public void e_Enter() {
    Library.calls.add("e_Enter");
  }

  public void e_ShowCard() {
    setAttribute("known", Value.asValue(true));
    setAttribute("card", Value.asValue("A-7"));
  }

  public void e_Pass() {
    Library.calls.add("e_Pass");
  }

  public void e_Leave() {}

  public void v_Desk() {
    assertEquals(Library.loans, getAttribute("global.loans").asInt());
  }

  public void v_Known() {}
}
