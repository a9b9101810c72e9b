package com.example.blog;

import java.time.LocalDate;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The SQL for comments. */
@Mapper
public interface CommentMapper {
  String ALL =
      """
      select c.id, c.post_id, c.body, c.written, a.display_name, p.slug, p.title
      from comment c
      join account a on a.username = c.author
      join post p on p.id = c.post_id
      """;

  @Select(ALL + "where p.slug = #{slug} order by c.id")
  List<Comment> on(String slug);

  @Select(ALL + "where p.published = true order by c.id desc limit 5")
  List<Comment> newest();

  @Insert(
      """
      insert into comment (post_id, author, body, written)
      values (#{postId}, #{author}, #{body}, #{written})""")
  void insert(long postId, String author, String body, LocalDate written);
}
