package dev.chert.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "List the Spark classes and methods that a jar uses and Chert lacks.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:nothing is missing",
      "1:something is, or a jar cannot be read or has no class"
    })
final class CheckCommand implements Callable<Integer> {
  @Option(
      names = "--jars",
      paramLabel = "JAR,...",
      description = "The program's other jars, which are checked too.")
  String jars = "";

  @Parameters(paramLabel = "APP_JAR", description = "The program. It is read, not run.")
  String jar = "";

  @Override
  public Integer call() {
    List<Path> classPath = new ArrayList<>(List.of(LocalFiles.path(jar)));
    classPath.addAll(LocalFiles.list(jars));
    Gaps gaps = Gaps.find(classPath);
    if (!gaps.sawClasses()) {
      throw new CommandException(jar + " has no class to check");
    }
    System.out.println(
        gaps.isEmpty() ? "Chert has all that " + jar + " uses of Spark." : gaps.describe());
    return gaps.isEmpty() ? 0 : CommandException.FAILED;
  }
}
