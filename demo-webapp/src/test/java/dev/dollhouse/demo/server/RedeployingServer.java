package dev.dollhouse.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/**
 * A {@link ShopServer} for tests. It answers each line of input by redeploying the shop and
 * printing what was left behind, and exits when its input ends, so it cannot outlive the tests.
 */
public final class RedeployingServer {
  private RedeployingServer() {}

  public static void main(String[] args) throws Exception {
    Deployment deployment = ShopServer.open(args);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (input.readLine() != null) {
      System.out.println("Left behind: " + deployment.redeploy());
    }
    System.exit(0);
  }
}
