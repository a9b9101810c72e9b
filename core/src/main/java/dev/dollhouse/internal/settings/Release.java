package dev.dollhouse.internal.settings;

import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A fingerprint of an application's classes and resources. It covers names and contents, not times
 * or locations, so it is equal on every node of one build.
 */
public final class Release {
  private final List<HashCode> files = new ArrayList<>();

  /** Returns the fingerprint of the folders and jars that a class loader sees. */
  public static String ofClassPath(@Nullable ClassLoader given) {
    ClassLoader loader = requireNonNullElse(given, Release.class.getClassLoader());
    var release = new Release();
    try {
      for (String name : List.of("", "META-INF/MANIFEST.MF")) {
        for (URL url : Collections.list(loader.getResources(name))) {
          if (url.openConnection() instanceof JarURLConnection jar) {
            jar.setUseCaches(false);
            release.addJar(jar);
          } else if (name.isEmpty() && url.getProtocol().equals("file")) {
            release.addFolder(Path.of(url.toURI()));
          }
        }
      }
    } catch (IOException | URISyntaxException e) {
      throw unreadable(e);
    }
    return release.fingerprint();
  }

  public static IllegalStateException unreadable(Exception cause) {
    return new IllegalStateException(
        "Cannot read the application's files to fingerprint its release. Name it in dollhouse.release instead.",
        cause);
  }

  /** Adds one file, and closes the stream. */
  public void add(String name, InputStream content) throws IOException {
    try (var checked = new CheckedInputStream(content, new CRC32())) {
      long size = checked.transferTo(OutputStream.nullOutputStream());
      add(name, size, checked.getChecksum().getValue());
    }
  }

  private void add(String name, long size, long crc) {
    files.add(
        Hashing.murmur3_128()
            .newHasher()
            .putUnencodedChars(name)
            .putLong(size)
            .putLong(crc)
            .hash());
  }

  public String fingerprint() {
    return files.isEmpty() ? "" : Hashing.combineUnordered(files).toString();
  }

  private void addJar(JarURLConnection connection) throws IOException {
    try (JarFile jar = connection.getJarFile()) {
      jar.stream()
          .filter(entry -> !entry.isDirectory())
          .forEach(entry -> add(entry.getName(), entry.getSize(), entry.getCrc()));
    }
  }

  private static boolean isFile(Path path, BasicFileAttributes attributes) {
    return attributes.isSymbolicLink() ? Files.isRegularFile(path) : attributes.isRegularFile();
  }

  private void addFolder(Path root) throws IOException {
    try (Stream<Path> paths = Files.find(root, Integer.MAX_VALUE, Release::isFile)) {
      for (Path path : paths.toList()) {
        add(
            root.relativize(path).toString().replace(File.separatorChar, '/'),
            Files.newInputStream(path));
      }
    }
  }
}
