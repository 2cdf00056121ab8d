package dev.chert.conformance

import java.nio.file.{Files, Path}
import org.apache.spark.{SparkConf, SparkContext}

/** Names the Scala programs for `Suite`, which is compiled before them and finds this by name. */
final class ScalaPrograms extends java.util.function.Function[Path, java.util.Map[String, Runnable]] {
  override def apply(data: Path): java.util.Map[String, Runnable] = {
    val programs = new java.util.LinkedHashMap[String, Runnable]
    // Scala's println keeps the first System.out that it meets.
    def main(name: String)(run: => Unit): Unit =
      programs.put(s"scala-$name", () => Console.withOut(System.out)(run)): Unit

    def inContext(name: String, settings: (String, String)*)(run: SparkContext => Unit): Unit =
      main(name) {
        if (java.lang.Boolean.getBoolean(Suite.ONE_CONTEXT)) run(SparkContext.getOrCreate())
        else {
          val sc = new SparkContext(new SparkConf().setAll(settings))
          try run(sc)
          finally sc.stop()
        }
      }

    def scratch() = Files.createTempDirectory(data, "output").toString
    val text = data.resolve("LICENSE").toString

    main("word-rank")(ScalaWordRank.main(Array(text)))
    main("secondary-sort")(ScalaSecondarySort.main(Array.empty))
    main("folds")(ScalaFolds.main(Array.empty))
    main("page-rank")(ScalaPageRank.main(Array.empty))
    main("log-analysis")(ScalaLogAnalysis.main(Array.empty))
    main("contexts")(ContextCalls.starting())
    inContext("context-calls")(ContextCalls.run)
    inContext("transformations")(RddCalls.transformations)
    inContext("actions")(RddCalls.actions)
    inContext("background")(RddCalls.background)
    inContext("pairs")(PairCalls.run)
    inContext("row-kinds")(ScalaRowKinds.run)
    inContext("repeats")(ScalaRepeats.run)
    inContext("files")(FileCalls.run(_, scratch()))
    inContext("java-classes")(Crossings.java)
    inContext("own-classes")(Crossings.ownClasses)
    inContext("refusals")(Refusals.run)
    inContext("kryo", "spark.serializer" -> "org.apache.spark.serializer.KryoSerializer")(
      Crossings.kryo)
    programs
  }
}
