package dev.chert.functions

import dev.chert.functions.ScalaRows._
import org.junit.jupiter.api.{DynamicTest, TestFactory}
import scala.annotation.nowarn
import scala.collection.mutable
import scala.collection.mutable.{ArrayBuffer, ListBuffer}
import scala.util.Try

/** Everyday Scala, as the real compiler writes it: it lowers, and does what it does when called. */
@nowarn("msg=exhaustive") // A MatchError is one of the things under test.
class ScalaFunctionsTest {
  import ScalaFunctionsTest._

  @TestFactory def tuples(): Array[DynamicTest] = Array(
    lines.map((_, 1)).explains("lowered to (row, 1)"),
    ints.map((_, 1)).explains("lowered to (row, 1)"),
    ints.map(n => n -> n.toLong).lowers,
    ints.map(n => (n % 2 == 0, n.toChar, (n / 2.0, n.toLong))).lowers,
    ints.reduce(_ + _).explains("lowered to state + value"),
    doubles.reduce(_ max _).lowers,
    doubles.reduce(math.min).lowers,
    counts.map { case (word, count) => (count, word) }.explains("lowered to (row._2, row._1)"),
    counts.map(_.swap).lowers,
    points.map(_.swap).lowers,
    points.map(p => p._1 * p._2).explains("lowered to (double) row._1 * row._2"),
    points.map(p => p.copy(_1 = 0)).lowers,
    points.map(p => (p.hashCode, p.##, p.toString)).lowers,
    points.map(p => (p, p, p, p, p).hashCode).lowers,
    points.reduce((a, b) => (a._1 + b._1, a._2 + b._2)).lowers,
    points.reduce { case ((n, x), (m, y)) => (n min m, x max y) }.lowers,
    points.count.lowers,
    doubles.aggregate((0.0, 0))((sum, x) => (sum._1 + x, sum._2 + 1)).lowers,
    counts.filter { case (_, 2) => true; case ("a", _) => true; case _ => false }.lowers,
    counts.map { case (word, n) if n > 0 => word * 1; case ("", _) => "none" }.isRight,
    counts.map { case (word, n) if n > 0 => word.length + n }.lowers,
    counts.collect { case (word, n) if n > 1 => word }.lowers)

  @TestFactory def equality(): Array[DynamicTest] = Array(
    anything.map { case (a, b) => a == b }.lowers,
    anything.map { case (a, b) => java.util.Objects.equals(a, b) }.lowers,
    anything.map { case (a, b) => (a.##, b.##, a.hashCode) }.lowers,
    anything.map { case (a, b) => (a, 1) == (b, 1) }.lowers,
    anything.map(_._1 match { case n: Int => n; case n: Long => n.toInt; case s: String => s.length; case _ => -1 }).lowers,
    anything.count.lowers,
    doubles.map(x => (x.##, x == x, (x, 1) == (x, 1), Some(x) == Some(x))).lowers,
    doubles.map { x => val pair = (x, "a"); pair == pair }.lowers,
    lines.map(line => line eq line.trim).isCalled,
    numberGroups.map(group => group.count(_ == group.head)).lowers,
    saleGroups.map { case (_, group) => group.count(_ == group.head) }.lowers,
    lists.map(list => list.filter(_ => true) eq list).isCalled,
    lists.map(list => list.drop(9) eq Nil).isCalled)

  @TestFactory def caseClasses(): Array[DynamicTest] = Array(
    lines.map(_.split(",")).lowers,
    lines.map { line => val f = line.split(','); Sale(f(0), f(1).toInt, f(2).toDouble) }.lowers,
    sales.map(sale => (sale.region, sale.total)).lowers,
    sales.map { case Sale(region, units, _) => Name(region, units.toString) }.lowers,
    sales.map(_.copy(units = 0)).lowers,
    sales.map(sale => (sale.toString, sale.hashCode, sale == Sale("north", 3, 1.5))).lowers,
    names.map(name => (name.toString, name.hashCode, name.productElement(1))).lowers,
    sales.reduce((a, b) => Sale(a.region, a.units + b.units, a.price max b.price)).lowers,
    sales.reduce((a, b) => if (a.total >= b.total) a else b).lowers,
    sales.count.lowers,
    names.count.lowers,
    ints.aggregate(Counter(0)) { (counter, n) => counter.count += n; counter }.lowers,
    ints.map(n => Tagged(n)("x") == Tagged(1)("y")).lowers,
    ints.map(n => shop.Item(n) == shop.Item(1)).lowers,
    ints.map(n => shop.Item(n) == (otherShop.Item(n): Any)).lowers,
    ints.map(n => shop.Item(n)).isCalled,
    new ScalaInput[Tagged](Seq(Tagged(1)("a"), Tagged(1)("b"), Tagged(2)("a")), Nil).count.isRight,
    new ScalaInput[Loose](Seq(Loose(1, "a"), Loose(1, "b"), Loose(2, "a")), Nil).count.isRight,
    levels.map { case Info => 0; case Warning => 1; case Failure(code) => code }.lowers,
    levels.filter(_ != Info).lowers,
    levels.map(level => (level.toString, level.hashCode)).lowers,
    levels.count.lowers,
    ints.map(n => if (n > 4) Failure(n) else if (n > 2) Warning else Info).lowers,
    ints.map(_ => ()).lowers)

  @TestFactory def options(): Array[DynamicTest] = Array(
    visits.map(_.user.getOrElse(-1)).lowers,
    visits.map(_.user.map(_ * 2).filter(_ > 1)).lowers,
    visits.filter(_.user.isDefined).lowers,
    visits.filter(_.user.contains(1)).lowers,
    visits.flatMap(_.user).lowers,
    visits.map(_.user match { case Some(id) => s"user $id"; case None => "guest" }).lowers,
    visits.map(visit => (visit.user.fold(0)(_ + 1), visit.user == None, visit.toString, visit.hashCode)).lowers,
    visits.collect { case Visit(page, Some(id)) => (id, page) }.lowers,
    visits.count.lowers,
    lines.map(Option(_).map(_.length)).lowers,
    lines.flatMap(line => if (line.startsWith("n")) Some((line, 1)) else None).lowers,
    lines.flatMap(line => Try(line.split(",")(1).toInt).toOption).lowers,
    lines.map(line => Try(line.split(",")(2).toDouble).getOrElse(0.0)).lowers,
    lines.map(_.split(",")(1).toIntOption).lowers,
    lines.map(line => try line.split(",")(1).toLong catch { case _: Exception => -1L }).lowers,
    lines.map(line => for (a <- line.split(",").headOption; b <- line.split(",").lift(1)) yield a + b).lowers,
    ints.aggregate(Option.empty[Int])((best, n) => best.map(_ max n).orElse(Some(n))).lowers)

  @TestFactory def text(): Array[DynamicTest] = Array(
    lines.flatMap(_.split(" ")).lowers,
    lines.flatMap(_.toLowerCase.split("\\W+").filter(_.nonEmpty).map((_, 1))).lowers,
    lines.map(_.split(',')(1).toInt).explains("lowered to parseInt(split(row, \",\", 0)[1])"),
    lines.map(_.split(",").map(_.trim)).lowers,
    lines.map(_.split(",").drop(1).map(_.toDouble)).lowers,
    lines.map(_.split(",").tail.mkString("[", "|", "]")).lowers,
    lines.map(line => (line.split(",").head, line.split(",").last, line.split(",").reverse.take(2).toList)).lowers,
    lines.map(_.split(",") match { case Array(a, b, _) => (a, b.toInt); case _ => ("", 0) }).lowers,
    lines.map { line => val Array(region, units, _*) = line.split(","); (region, units.toLong) }.lowers,
    lines.map(line => (line.take(3), line.drop(2), line.takeRight(2), line.stripPrefix("n"), line.head, line(1))).lowers,
    lines.map(line => (line.count(_ == ','), line.exists(_.isDigit), line.filter(_.isLetter), line.takeWhile(_ != ','))).lowers,
    lines.filter(line => line > "o" || line.contains('7') || line == "a").lowers,
    lines.map(_.split(",")(2).toFloat).lowers,
    sales.map(sale => s"${sale.region}\t${sale.units}\t${sale.price}").lowers,
    sales.map(sale => f"${sale.region}%-8s ${sale.total}%.2f").lowers,
    sales.map(sale => "%d of %s".format(sale.units, sale.region)).lowers,
    sales.map(sale => Seq(sale.region, sale.units, sale.price).mkString(",")).lowers,
    sales.map(_.productIterator.mkString(";")).lowers,
    lines.flatMap { case Fields(region, units) => Some((region, units.toInt)); case _ => None }.lowers,
    lines.map(Fields.findFirstIn(_).getOrElse("")).lowers,
    lines.flatMap(_.split(",").zipWithIndex).lowers,
    lines.flatMap { line => val words = line.split(","); words.zip(words.tail) }.lowers,
    lines.flatMap { line => val words = line.split(","); for (i <- 0 until words.length - 1) yield (words(i), words(i + 1)) }.lowers,
    lines.flatMap { line => val words = for (field <- line.split(","); word <- field.split(" ") if word.length > 1) yield word; words }.lowers,
    lines.flatMap(_.split(",").collect { case "north" => 1; case field if field.length > 3 => 2 }).lowers,
    lines.flatMap(_.split(",").toSeq).lowers)

  @TestFactory def capturedValues(): Array[DynamicTest] = {
    val limit = 3
    var scale = 2.0
    scale += 1
    val ranks = (1 to 9).map(n => s"r$n" -> n).toMap + ("a" -> 0)
    val rates = mutable.Map("north" -> 0.5, "é" -> 2.0)
    Array(
      ints.filter(_ > limit).lowers,
      doubles.map(_ * scale).lowers,
      ints.map(n => helper(n) + Threshold).lowers,
      counts.filter(count => !StopWords(count._1)).lowers,
      counts.filter(count => ManyWords.contains(count._1)).lowers,
      counts.filter(count => List("a", "b").contains(count._1)).lowers,
      counts.map(count => ranks.getOrElse(count._1, -1) + count._2).lowers,
      counts.flatMap(count => ranks.get(count._1)).lowers,
      sales.map(sale => if (rates.contains(sale.region)) rates(sale.region) * sale.price else 0.0).lowers,
      ints.map(n => Map(1 -> "one", 3 -> "three").getOrElse(n, "many")).lowers,
      counts.map(count => Generous.contains(count._1)).isRight,
      ints.map(n => Weights(n) + Weights.length).lowers,
      vectors.map(point => Centres.indices.minBy(i => Centres(i).zip(point).map { case (a, b) => (a - b) * (a - b) }.sum)).lowers,
      ints.map { n => calls += 1; n }.isCalled)
  }

  @TestFactory def groups(): Array[DynamicTest] = Array(
    numberGroups.map(group => group.sum / group.size).lowers,
    numberGroups.map(group => (group.max, group.min, group.head, group.last, group.isEmpty, group.product)).lowers,
    numberGroups.map(_.foldLeft((0.0, 0)) { case ((sum, count), x) => (sum + x, count + 1) }).lowers,
    numberGroups.map(_.reduce(_ - _)).lowers,
    numberGroups.map(_.foldRight(1.0)(_ - _)).lowers,
    numberGroups.map { group => var sum = 0.0; var count = 0; for (x <- group) { sum += x; count += 1 }; sum / count }.lowers,
    numberGroups.map { group => var best: Option[Double] = None; group.foreach(x => if (best.forall(_ < x)) best = Some(x)); best }.lowers,
    numberGroups.map(_.map(_ * 2)).lowers,
    numberGroups.map(group => (group.toList.sum, group.toVector.sum, group.toArray.sum, group.iterator.sum)).lowers,
    numberGroups.map(group => (group.toString, group.toList.toString, group.toVector.toString, group.mkString(" "))).lowers,
    numberGroups.map(group => (group.exists(_ < 0), group.forall(_ > 0), group.find(_ > 1.7), group.headOption)).lowers,
    numberGroups.flatMap(group => for (a <- group; b <- group if a < b) yield (a, b)).lowers,
    saleGroups.map { case (key, group) => (key, group.map(_.total).sum, group.count(_.units > 2)) }.lowers,
    saleGroups.map { case (_, group) => group.maxBy(_.units) }.lowers,
    saleGroups.map { case (_, group) => group.filter(_.units > 1).map(_.region).take(2) }.lowers,
    saleGroups.map { case (_, group) => group.collect { case Sale(region, 3, _) => region }.mkString }.lowers,
    saleGroups.map { case (_, group) => group.zipWithIndex.toArray }.lowers,
    saleGroups.flatMap { case (key, group) => val size = group.size; group.map(sale => (sale.region, (key, 1.0 / size))) }.lowers,
    saleGroups.map { case (_, group) => group.map(_.region).toSet.size }.isRight)

  @TestFactory def collections(): Array[DynamicTest] = Array(
    vectors.map(v => math.sqrt(v.map(x => x * x).sum)).lowers,
    vectors.map { v => var sum = 0.0; var i = 0; while (i < v.length) { sum += v(i); i += 1 }; sum }.lowers,
    vectors.map { v => val scaled = new Array[Double](v.length); for (i <- v.indices) scaled(i) = v(i) * i; scaled }.lowers,
    vectors.map(v => (v.max, v.indexOf(v.min), v.slice(1, 2), v.filter(_ > 0), v.foldLeft(0.0)(_ + _.abs))).lowers,
    vectors.map(v => Array.tabulate(v.length)(i => v(i) + i)).lowers,
    vectors.reduce((a, b) => a.zip(b).map { case (x, y) => x + y }).lowers,
    doubles.aggregate(Array(0.0, 0.0)) { (sums, x) => sums(0) += x; sums(1) += 1; sums }.lowers,
    ints.flatMap(n => 1 to n % 10).lowers,
    ints.map(n => (0 until n % 10 by 2).map(_ * n)).lowers,
    ints.flatMap(n => List((n, "a"), (n + 1, "b"))).lowers,
    ints.flatMap(n => if (n > 2) Seq(n) else Seq.empty).lowers,
    ints.flatMap(n => Array(n, -n)).lowers,
    ints.flatMap(n => Iterator(n, -n)).lowers,
    ints.flatMap { n => val out = ListBuffer[Int](); for (i <- 1 to n % 5) out += i; out.toList }.lowers,
    ints.flatMap { n => val out = new ArrayBuffer[(Int, Int)]; if (n > 1) out.append((n, 1)); out }.lowers,
    ints.aggregate(List.empty[Int])((list, n) => n :: list).lowers,
    ints.aggregate(ArrayBuffer.empty[Int])(_ += _).lowers,
    ints.map { n => val out = ArrayBuffer(n); for (x <- out) if (x == n) out += 1 + x; out.size }.isCalled,
    lists.map { case Nil => 0; case only :: Nil => only; case first :: second :: _ => first * second }.lowers,
    lists.map { case List(a, b) => a + b; case list => list.length }.lowers,
    lists.map(list => (list.reverse, list :+ 0, list.drop(1) ++ list, list == List(5, 5), list.nonEmpty)).lowers,
    lists.map(list => list.flatMap(n => List(n, n)).zip(list)).lowers,
    lists.map(_.foldLeft(List.empty[Int])((reversed, n) => n :: reversed)).isCalled,
    lists.map { list => var calls = 0; (list.partition { n => calls += 1; n > 2 }, calls) }.lowers,
    lists.map { list => var calls = 0; (list.span { n => calls += 1; n > 2 }, calls) }.isRight,
    lists.map { list => var calls = 0; (list.findLast { n => calls += 1; n > 1 }, calls) }.isRight,
    lists.map { list => var calls = 0; (list.toVector.view.map { n => calls += 1; n }.last, calls) }.isRight,
    lists.reduce(_ ::: _).lowers,
    lists.count.isRight,
    ints.mapPartitions(_.map(_ + 1).filter(_ % 2 == 0)).lowers,
    ints.mapPartitions(rows => Iterator(rows.sum)).lowers,
    lines.mapPartitions(_.drop(1).flatMap(_.split(","))).lowers)

  @TestFactory def whereSequencesDiffer(): Array[DynamicTest] = Array(
    lists.map { list => val rest = list.toVector.iterator; rest.drop(1); rest.sum }.lowers,
    lists.map { list => val rest = list.toVector.iterator.drop(1); (rest.toVector, rest.sum) }.lowers,
    lists.map { list => val rest = list.toBuffer.iterator; (rest.toVector, rest.sum) }.lowers,
    lists.map(list => (list.toVector.canEqual(Vector(1)), list.toVector.canEqual(List(1)), list.canEqual(Vector(1)))).lowers,
    lists.map { list => val rest = list.toBuffer.iterator; (rest.take(1).sum, rest.sum) }.lowers,
    lists.map { list => val rest = list.iterator; (rest.take(1).sum, rest.sum) }.lowers,
    lists.map { list => val rest = list.toVector.reverseIterator; (rest.slice(1, 2).sum, rest.sum) }.lowers,
    lists.map { list => val all = list.toVector; (all.iterator.slice(2, 1).size, all.iterator.slice(-1, 9).toList) }.lowers,
    lists.map { list => val out = list.toBuffer; val back = out.reverseIterator; out += 1; back.sum }.isRight,
    lists.map { list => val out = ListBuffer.from(list); val rest = out.iterator; out += 1; rest.next() }.isRight,
    lists.map { list => val out = ListBuffer[Int](); out ++= list.iterator.filter(!out.contains(_)) }.lowers,
    lists.map { list => val out = ArrayBuffer[Int](); out ++= list.iterator.filter(!out.contains(_)) }.lowers,
    lists.map { list => var calls = 0; (list.unzip { n => calls += 1; (n, -n) }, calls) }.lowers,
    lists.map { list => var calls = 0; (list.distinctBy { n => calls += 1; n % 2 }, calls) }.lowers,
    lists.map(list => (Vector.newBuilder[Int] ++= list).knownSize).lowers,
    lines.map(_.split(",").map(_ => null)).isRight)

  @TestFactory def sorts(): Array[DynamicTest] = Array(
    numberGroups.map(_.toList.sorted).lowers,
    numberGroups.map(_.toSeq.sortWith(_ > _).take(2)).lowers,
    numberGroups.map { group => val sorted = group.toArray.sorted; sorted(sorted.length / 2) }.lowers,
    saleGroups.map { case (_, group) => group.toList.sortBy(sale => (-sale.units, sale.region)).take(2) }.lowers,
    saleGroups.map { case (_, group) => group.toVector.sortBy(_.total)(Ordering[Double].reverse) }.lowers,
    saleGroups.flatMap { case (_, group) => group.toArray.sortWith(_.total < _.total).takeRight(1) }.lowers,
    saleGroups.map { case (_, group) => group.toList.sortWith(_.units >= _.units) }.isCalled,
    lines.map(_.split(",").sorted.mkString(" ")).lowers,
    lines.map(_.split(",").sortBy(_.length)).lowers,
    lines.map(_.toLowerCase.sorted).lowers)

  @TestFactory def library(): Array[DynamicTest] = Array(
    lines.flatMap(_.split(",").sliding(2).map(_.mkString(" "))).lowers,
    lines.flatMap(_.split(",").toList.sliding(2).collect { case List(a, b) => (a, b) }).lowers,
    lines.flatMap(_.split(",").grouped(2).map(_.head)).lowers,
    lists.map(list => (list.sliding(3, 2).toList, list.sliding(1, 3).toList, list.grouped(3).toList)).lowers,
    lines.flatMap(_.split(",").distinct).lowers,
    lines.flatMap(_.split(",").toSet).isRight,
    lines.flatMap(_.split(",").combinations(2)).isRight,
    lists.map(_.distinct).lowers,
    numberGroups.map(_.toList.distinct.size).isRight,
    anything.map { case (a, b) => List(a, b).distinct.size }.isRight,
    lines.flatMap(line => line).lowers,
    lines.flatMap(_.toCharArray).lowers,
    lines.flatMap(_.toList.map(c => (c, 1))).lowers,
    lines.map(_.reverse).isRight,
    lines.map(_.map(_.toUpper)).isRight,
    lines.map(_.capitalize).isRight,
    lines.map(_.split(Array(',', ' '))).lowers,
    lines.map(_.replaceAll("[^a-z]", "").isEmpty).lowers,
    lines.map(_.splitAt(3)).lowers,
    lines.map(line => line.slice(1, 4) + line.dropRight(1) + line.last + line.dropWhile(_ != ',') + line.stripSuffix("5")).lowers,
    lines.map(_.split(",")(2).toDoubleOption).lowers,
    lines.map(line => if (line.isEmpty) Left(line) else Right(line.length)).isRight,
    lines.map(line => (if (line.isEmpty) Left(line) else Right(line.length)).fold(_.length, _ + 1)).lowers,
    lines.map(line => Try(line.split(",")(1).toInt) match { case scala.util.Success(n) => n; case _ => 0 }).lowers,
    lines.map(line => line.split(",")(0) match { case "north" | "south" => 1; case "east" => 2; case _ => 3 }).lowers,
    lines.map(line => BigDecimal(line.split(",")(2)).setScale(1, BigDecimal.RoundingMode.HALF_UP).toDouble).isRight,
    lines.map(line => Fields.findFirstMatchIn(line).map(_.group(1))).isRight,
    lines.flatMap(line => Word.findAllIn(line)).lowers,
    lines.map(line => Word.replaceAllIn(line, "x")).lowers,
    lines.map { line => val out = new StringBuilder; for (f <- line.split(",")) out ++= f += ';'; out.toString }.lowers,
    lines.map(line => Settings.prefix + line).isRight,
    lines.map(line => Script.prefix + line).lowers,
    lines.map(line => java.time.LocalDate.parse("2024-01-0" + line.length % 3 * 2).getDayOfWeek.toString).isRight,
    lines.map(_.split(",").partition(_.length > 2)._1.length).isRight,
    lines.map(line => line.split(",") ++ Array("x") :+ "y").lowers,
    lines.map(_.split(",").takeWhile(_.length > 1).toList).lowers,
    lines.map(_.split(",").map(_.length).toList).lowers,
    lines.map(_.split(",").toSeq.map(_.trim)).lowers,
    lines.map(line => Array.fill(line.length)(1.0)).lowers,
    ints.map(n => (n.toDouble.round, (n / 3.0).ceil, n.toHexString, n.sign, math.pow(n, 2), n.toFloat.isNaN)).lowers,
    ints.map(n => Colour(n.abs % 2).toString).isRight,
    ints.map(n => gcd(n, 12)).lowers,
    ints.map(n => List.fill(n % 4)(n).tail.isEmpty).isRight,
    ints.map(n => (1 to n % 9).foldLeft(1L)(_ * _)).lowers,
    ints.map(n => (2 until n % 99).forall(n % _ != 0)).lowers,
    ints.flatMap(n => for (a <- 1 to n % 5; b <- a to 3) yield (a, b)).lowers,
    ints.flatMap(n => 1L to (n % 5).toLong).isRight,
    ints.map(n => new Metres(n).feet).lowers,
    saleGroups.map { case (_, group) => group.map(sale => (sale.units, sale.price)).unzip._1.sum }.lowers,
    saleGroups.map { case (_, group) => group.partition(_.units > 2)._2.size }.lowers,
    saleGroups.map { case (_, group) => group.zip(group.tail).count { case (a, b) => a.units < b.units } }.lowers,
    saleGroups.map { case (_, group) => group.map(_.price).scanLeft(0.0)(_ + _).last }.isRight,
    saleGroups.map { case (_, group) => group.map(_.units).reduceOption(_ max _) }.lowers,
    saleGroups.map { case (_, group) => group.map(_.units).maxOption }.lowers,
    saleGroups.map { case (_, group) => group.toList.takeWhile(_.units > 2).lastOption }.lowers,
    saleGroups.map { case (_, group) => group.toSeq.map(_.region).contains("s") }.lowers,
    saleGroups.flatMap { case (_, group) => group.flatMap(sale => if (sale.units > 2) Some(sale.price) else None) }.lowers,
    visits.sort(Ordering.by(_.user)).isRight)

  @TestFactory def orderings(): Array[DynamicTest] = Array(
    ints.sort.explains("lowered to a radix key: row"),
    ints.sort(Ordering[Int].reverse).explains("lowered to a radix key: row descending"),
    lines.sort.lowers,
    doubles.sort(Ordering.Double.TotalOrdering).explains("lowered to a radix key: row"),
    doubles.sort(Ordering.Double.IeeeOrdering).lowers,
    counts.sort.explains("lowered to a radix key: row._1, row._2"),
    points.sort.explains("lowered to a radix key: row._1, row._2"),
    counts.sort(Ordering.by(_._2)).explains("lowered to a radix key: row._2"),
    counts.sort(Ordering.by { case (word, count) => (-count, word) }).explains("lowered to a radix key: -row._2, row._1"),
    points.sort(Ordering.by(-_._2)).explains("lowered to a radix key: row._2 descending"),
    ints.sort((a, b) => if (-a < -b) -1 else b - a).isRight,
    ints.map(n => List(1, n, 0, n - 1).toVector.sortBy(-_)).lowers,
    counts.sort(Ordering.by[(String, Int), Int](_._2).reverse.orElseBy(_._1)).explains("lowered to a radix key: row._2 descending, row._1"),
    counts.sort(Ordering.Tuple2(Ordering.String.reverse, Ordering.Int)).lowers,
    counts.sort(Ordering.fromLessThan(_._2 > _._2)).lowers,
    counts.sort((a, b) => b._2 compare a._2).lowers,
    sales.sort(Ordering.by(sale => (sale.region, sale.total, sale.units > 2))).lowers,
    sales.sort(ByPrice).lowers,
    sales.sort(Ordering.fromLessThan(_.price < _.price)).lowers,
    sales.sort(Ordering.fromLessThan(_.units >= _.units)).isCalled,
    new ScalaInput[Key](Seq(new Key(2, 1), new Key(1, 9), new Key(2, 0)), Seq(Seq(new Key(Int.MinValue, 0))))
      .sort.explains("lowered to a radix key: row.first, row.second"),
    new ScalaInput[Rank](Seq(Rank(1, "b"), Rank(2, "c"), Rank(1, "a")), Seq(Seq(Rank(Double.NaN, "é"), Rank(-0.0, ""), Rank(0.0, ""))))
      .sort.explains("lowered to a radix key: row.score descending, row.name"))
}

object ScalaFunctionsTest {
  val Threshold = 10
  val StopWords = Set("a", "the")
  val ManyWords = Set("a", "b", "é", "of", "to", "in")
  val Fields = """(\D+),(\d+),.*""".r
  @nowarn("cat=deprecation")
  val Generous: mutable.Map[String, Int] = new mutable.HashMap[String, Int] {
    override def get(key: String): Option[Int] = Some(0)
  }
  val Weights = (1 to 20).toVector
  val Centres = Array(Array(0.0, 0.0, 0.0), Array(2.0, 2.0, 2.0))
  val shop = Shop("a")
  val otherShop = Shop("a")
  var calls = 0

  val Word = "[a-z]+".r
  object Settings { lazy val prefix: String = "id-" }
  object Script { var prefix = "x" }
  object Colour extends Enumeration { val Red, Green = Value }
  class Metres(val value: Int) extends AnyVal { def feet: Double = value * 3.28 }
  @scala.annotation.tailrec def gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)

  def helper(n: Int, factor: Int = 2): Int = n.abs * factor

  object ByPrice extends Ordering[Sale] {
    def compare(a: Sale, b: Sale): Int = a.price.compareTo(b.price)
  }
}
