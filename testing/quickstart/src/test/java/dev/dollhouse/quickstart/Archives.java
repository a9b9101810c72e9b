package dev.dollhouse.quickstart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Reads and rewrites jars and WARs. */
final class Archives {
  private Archives() {}

  /** Copies the jars that an archive holds, and whose names match a pattern, to a folder. */
  static Path extractLibraries(Path archive, String pattern, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (var zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = Path.of(entry.getName()).getFileName().toString();
        if (name.matches(pattern) && name.endsWith(".jar")) {
          Files.copy(zip.getInputStream(entry), folder.resolve(name));
        }
      }
    }
    return folder;
  }

  /** Copies an archive with new times, and with a text in {@code Product.class} replaced. */
  static Path repack(Path archive, Path copy, String text, String replacement) throws IOException {
    try (var zip = new ZipFile(archive.toFile());
        var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        byte[] bytes = zip.getInputStream(entry).readAllBytes();
        if (entry.getName().endsWith("/shop/Product.class")) {
          bytes = new String(bytes, ISO_8859_1).replace(text, replacement).getBytes(ISO_8859_1);
        }
        out.putNextEntry(stored(entry.getName(), bytes));
        out.write(bytes);
      }
    }
    return copy;
  }

  /** Boot reads nested jars only if they are not compressed. */
  private static ZipEntry stored(String name, byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    var entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(bytes.length);
    entry.setCrc(crc.getValue());
    return entry;
  }
}
