package library;

import org.graphwalker.core.condition.EdgeCoverage;
import org.graphwalker.core.machine.ExecutionContext;
import org.graphwalker.java.annotation.GraphWalker;

@GraphWalker(stopCondition = EdgeCoverage.class)
public class CafeSteps extends ExecutionContext implements Cafe {
  public void e_Order() {}

  public void e_Pay() {
    Library.calls.add("e_Pay");
  }

  public void v_Counter() {}

  public void v_Table() {}
}
