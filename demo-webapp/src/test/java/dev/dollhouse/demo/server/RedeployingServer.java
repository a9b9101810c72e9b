package dev.dollhouse.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;

/**
 * A {@link ShopServer} for tests. It answers the line {@code usage} with its live heap and thread
 * count, and any other by redeploying the shop and printing what was left behind, and exits when
 * its input ends, so it cannot outlive the tests.
 */
public final class RedeployingServer {
  private RedeployingServer() {}

  public static void main(String[] args) throws Exception {
    Deployment deployment = ShopServer.open(args);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(line.equals("usage") ? usage() : "Left behind: " + deployment.redeploy());
    }
    System.exit(0);
  }

  private static String usage() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
        + " "
        + ManagementFactory.getThreadMXBean().getThreadCount();
  }
}
