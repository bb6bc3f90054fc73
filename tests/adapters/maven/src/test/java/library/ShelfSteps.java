package library;

import static org.junit.Assert.assertEquals;

import org.graphwalker.core.machine.ExecutionContext;
import org.graphwalker.java.annotation.GraphWalker;

@GraphWalker
public class ShelfSteps extends ExecutionContext implements Shelf {
  public void e_Take() {
    Library.books++;
    Library.loans++;
  }

  public void e_GiveBack() {
    if (!Library.isFaulty) Library.books--;
    Library.calls.add("e_GiveBack");
  }

  public void e_Pause() {}

  public void v_Door() {}

  public void v_Known() {
    assertEquals("books on loan", getAttribute("books").asInt(), Library.books);
    assertEquals(Library.books / 2.0, getAttribute("half").asDouble(), 0);
  }
}
