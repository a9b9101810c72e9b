package dev.dollhouse.jsp;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The tag libraries whose behaviour is known, recognized by the package of their handlers. */
enum TagLibrary {
  /** Not a tag, but a page's or a fragment's body. */
  NONE(""),
  OWN("dev\\.dollhouse\\.jsp\\..*"),
  CORE("org\\.apache\\.taglibs\\.standard\\.tag\\.\\w+\\.core\\..*"),
  FORMAT("org\\.apache\\.taglibs\\.standard\\.tag\\.\\w+\\.fmt\\..*"),
  /** JSTL's tags for SQL and XML. */
  DATA("org\\.apache\\.taglibs\\.standard\\.tag\\..*"),
  SPRING("org\\.springframework\\.web\\.servlet\\.tags\\..*"),
  SECURITY("org\\.springframework\\.security\\.taglibs\\.(?!authz\\.AccessControlList).*"),
  TAG_FILE(".*\\.tag\\.(web|meta)\\b.*_tagx?"),
  CUSTOM(".*");

  private final Pattern handlers;

  TagLibrary(String handlers) {
    this.handlers = Pattern.compile(handlers);
  }

  static TagLibrary of(String className) {
    return Arrays.stream(values())
        .filter(library -> library.handlers.matcher(className).matches())
        .findFirst()
        .orElse(CUSTOM);
  }
}
