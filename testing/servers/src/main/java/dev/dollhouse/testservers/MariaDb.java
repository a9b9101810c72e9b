package dev.dollhouse.testservers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** MariaDB, with no waits for the disk. Its default collation ignores case, as Debian's does. */
final class MariaDb extends Database {
  private final Path mariadbd = Programs.find("mariadbd", "/usr/sbin");
  private final Path install = Programs.find("mariadb-install-db");
  private final Folder folder = Folder.create("mariadb");
  private final int port = Ports.next();
  private final ServerProcess process;

  MariaDb() {
    Programs.run(folder.path(), command(install, "--skip-test-db"));
    Path users =
        folder.write(
            "users.sql",
            "GRANT ALL ON *.* TO %s IDENTIFIED BY '%s' WITH GRANT OPTION;\n"
                .formatted(OWNER, PASSWORD));
    List<String> server =
        command(
            mariadbd,
            "--bind-address=" + Ports.HOST,
            "--port=" + port,
            "--socket=server.socket",
            "--init-file=" + users,
            "--character-set-server=utf8mb4");
    process = new ServerProcess(folder, server, "KILL", "ready for connections");
    process.start();
  }

  private List<String> command(Path program, String... arguments) {
    var command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--no-defaults",
                "--datadir=" + folder.path().resolve("data"),
                "--tmpdir=" + folder.path(),
                "--skip-name-resolve",
                "--debug-no-sync",
                "--innodb-log-file-size=32M",
                "--innodb-flush-log-at-trx-commit=2"));
    if (Programs.runAsRoot()) {
      command.add("--user=root");
    }
    command.addAll(List.of(arguments));
    return command;
  }

  @Override
  void create(String database) {
    execute(url("", OWNER), "CREATE DATABASE " + database);
  }

  @Override
  String url(String database, String user) {
    return "jdbc:mariadb://%s:%s/%s?user=%s&password=%s"
        .formatted(Ports.HOST, port, database, user, PASSWORD);
  }

  @Override
  String[] restrictedUser(String user) {
    return new String[] {
      "GRANT SELECT, INSERT, UPDATE, DELETE ON * TO %s IDENTIFIED BY '%s'".formatted(user, PASSWORD)
    };
  }

  @Override
  ServerProcess process() {
    return process;
  }
}
