package dev.dollhouse.benchmarks.catalog;

/** The catalogue's wording. The JVM keeps text beyond Latin-1 in two bytes a character. */
public enum Alphabet {
  ASCII("Oak chair", "Holm & Sons", "Solid and well made. ", "Maria", "Just as pictured."),
  NON_ASCII("樫の椅子", "Дуб & Сын", "丈夫で美しい。Très solide 🪑 ", "Μαρία", "写真のとおりでした。");

  final String product;
  final String brand;
  final String sentence;
  final String author;
  final String review;

  Alphabet(String product, String brand, String sentence, String author, String review) {
    this.product = product;
    this.brand = brand;
    this.sentence = sentence;
    this.author = author;
    this.review = review;
  }
}
