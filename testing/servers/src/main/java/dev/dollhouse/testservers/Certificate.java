package dev.dollhouse.testservers;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for the name {@code localhost}, and for no address. */
final class Certificate {
  private static final String ALIAS = "server";
  private static final String PASSWORD = "changeit";

  private final Folder folder;
  private final Path file;
  private final KeyStore keys;

  Certificate(Folder folder) throws IOException, GeneralSecurityException {
    this.folder = folder;
    file = folder.path().resolve("server.p12");
    Programs.run(
        folder.path(),
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            ALIAS,
            "-dname",
            "CN=localhost",
            "-ext",
            "SAN=dns:localhost",
            "-keystore",
            file.toString(),
            "-storepass",
            PASSWORD));
    keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  /** Writes the certificate and its private key to one PEM file. */
  Path writePem() throws GeneralSecurityException {
    return folder.write(
        "server.pem",
        pem("CERTIFICATE", keys.getCertificate(ALIAS).getEncoded())
            + pem("PRIVATE KEY", keys.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded()));
  }

  /** Makes this the certificate that the JVM trusts by default, until the result is closed. */
  AutoCloseable trust() throws GeneralSecurityException {
    SSLContext contextBefore = SSLContext.getDefault();
    var propertiesBefore = (Properties) System.getProperties().clone();
    var properties =
        Map.of(
            "javax.net.ssl.trustStore",
            file.toString(),
            "javax.net.ssl.trustStorePassword",
            PASSWORD);
    properties.forEach(System::setProperty);
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    SSLContext.setDefault(context);
    return () -> {
      SSLContext.setDefault(contextBefore);
      for (String name : properties.keySet()) {
        System.getProperties().compute(name, (key, value) -> propertiesBefore.get(key));
      }
    };
  }

  private static String pem(String kind, byte[] content) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, text, kind);
  }
}
