package dev.dollhouse.demo;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.WebDriverWait;

/**
 * Headless Chromium with a new profile. It and its driver come from PATH; nothing is downloaded.
 */
final class Browser implements AutoCloseable {
  private final URI shop;
  private final ChromeDriverService service;
  private final RemoteWebDriver driver;

  Browser(URI shop) throws IOException {
    this(shop, new ChromeOptions());
  }

  private Browser(URI shop, ChromeOptions options) throws IOException {
    this.shop = shop;
    options
        .setBinary(onPath("chromium").orElseThrow())
        .addArguments("--headless", "--window-size=1280,1040", "--hide-scrollbars", "--disable-gpu")
        .addArguments("--disable-dev-shm-usage", "--disable-quic", "--no-first-run")
        .addArguments("--disable-background-networking", "--disable-component-update")
        .addArguments("--disable-sync", "--no-proxy-server")
        .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + shop.getHost());
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium refuses to start as root with its sandbox.
    }
    service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(onPath("chromedriver").orElseThrow())
            .build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
    } catch (RuntimeException e) {
      service.stop();
      throw e;
    }
  }

  /** A browser whose window is 390 by 664 pixels, as on a phone. */
  static Browser phone(URI shop) throws IOException {
    Map<String, Object> screen =
        Map.of("width", 390, "height", 664, "pixelRatio", 1, "touch", false);
    return new Browser(
        shop,
        new ChromeOptions()
            .setExperimentalOption("mobileEmulation", Map.of("deviceMetrics", screen)));
  }

  static boolean isInstalled() {
    return onPath("chromium").isPresent() && onPath("chromedriver").isPresent();
  }

  void signIn(String name, String password) {
    open("/sign-in");
    type("#name", name);
    type("#password", password);
    click("main button");
  }

  void open(String path) {
    driver.get(shop.resolve(path).toString());
  }

  void type(String selector, String text) {
    find(selector).sendKeys(text);
  }

  /** The computed value of a CSS property. */
  String style(String selector, String property) {
    return find(selector).getCssValue(property);
  }

  /** Brings an element to the middle, clear of the bar at the bottom. */
  void scrollTo(String selector) {
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", find(selector));
  }

  /** Clicks a link or a button, and waits for the page that it leads to. */
  void click(String selector) {
    scrollTo(selector);
    awaitNextPage(find(selector)::click);
  }

  /** Clicks twice in one place, so quickly that the browser counts a double click. */
  void doubleClick(String selector) {
    scrollTo(selector);
    awaitNextPage(new Actions(driver).doubleClick(find(selector))::perform);
  }

  /** Types into whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Presses Enter, and waits for the page that it leads to. */
  void enter() {
    awaitNextPage(() -> press(Keys.ENTER));
  }

  void back() {
    driver.navigate().back();
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Whether the first matching element is in the window, whole and clear of the bar. */
  boolean isInView(String selector) {
    return Boolean.TRUE.equals(
        script(
            """
            const box = arguments[0].getBoundingClientRect();
            const bar = document.getElementById('timing');
            const bottom = bar.contains(arguments[0]) ? innerHeight : bar.getBoundingClientRect().top;
            return box.top >= 0 && box.bottom <= bottom && box.left >= 0 && box.right <= innerWidth;
            """,
            find(selector)));
  }

  private void awaitNextPage(Runnable action) {
    driver.executeScript("window.leaving = true"); // The mark vanishes with this page.
    action.run();
    new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(50))
        .ignoring(WebDriverException.class)
        .until(
            unused ->
                driver.executeScript(
                    "return !window.leaving && document.readyState === 'complete'"));
  }

  /** The visible text of each matching element. */
  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  /** Saves what the window shows under {@code target/screenshots}. */
  void screenshot(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      service.stop();
    }
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  private static Optional<File> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
