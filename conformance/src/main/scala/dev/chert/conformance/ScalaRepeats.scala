package dev.chert.conformance

import org.apache.spark.{HashPartitioner, SparkContext}
import scala.reflect.ClassTag

/** `Repeats`, for Scala's rows with a NaN in them. */
object ScalaRepeats {
  final case class Customer(id: Int, score: Double)
  final case class Series(id: Int, points: List[(String, Option[Float])])

  def run(sc: SparkContext): Unit = {
    show(sc, "a case class")(id => Customer(id, score(id)))
    show(sc, "a Vector")(id => Vector(id.toDouble, score(id)))
    show(sc, "deep in a List")(id => Series(id, List(("a", None), ("b", Some(score(id).toFloat)))))
  }

  private def score(id: Int): Double = if (id % 300 == 0) Double.NaN else id

  private def show[T: ClassTag](sc: SparkContext, kind: String)(make: Int => T): Unit = {
    val ids = sc.parallelize(0 until 24000, 2).map(id => (id, id)).partitionBy(new HashPartitioner(2))
    val rows = ids.mapValues(make).partitionBy(new HashPartitioner(3))
    val orders = ids.map { case (id, _) => (id / 2, id) }
    Seq(
      "joined" -> orders.join(rows).map(_._2._2),
      "in a for-comprehension" -> rows.flatMap { case (_, row) => for (_ <- 1 to 3) yield row },
      "not repeated" -> rows.values
    ).foreach { case (how, all) =>
      println(s"$kind, $how: ${all.mapPartitions(each => Iterator(each.toSet.size)).collect().toList}")
    }
  }
}
