package com.example.blog;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL for posts. */
@Mapper
public interface PostMapper {
  /** The published posts, or those of them with a tag. */
  String LISTED =
      """
      <if test="tag != null">join post_tag t on t.post_id = p.id and t.name = #{tag}</if>
      where p.published = true
      """;

  @Select(
      """
      select p.id, p.slug, p.title, p.summary, p.body, p.published, p.written, p.views, p.author,
        a.display_name
      from post p join account a on a.username = p.author
      where p.slug = #{slug}""")
  Optional<Post> find(String slug);

  @Select(
      """
      <script>
      select p.id, p.slug, p.title, p.summary, p.written, a.display_name,
        (select count(*) from comment c where c.post_id = p.id) as comments
      from post p join account a on a.username = p.author
      """
          + LISTED
          + "order by p.id desc limit #{limit} offset #{offset}</script>")
  List<Teaser> list(@Nullable String tag, int limit, long offset);

  @Select("<script>select count(*) from post p " + LISTED + "</script>")
  int count(@Param("tag") @Nullable String tag);

  @Select(
      "select slug, title from post where published = true order by views desc, id desc limit 5")
  List<Link> mostRead();

  @Select("select slug, title from post where published = true order by id desc limit 5")
  List<Link> newest();

  @Select(
      "select slug, title from post where author = #{author} and published = #{published} order by id desc")
  List<Link> byAuthor(String author, boolean published);

  @Insert(
      """
      insert into post (slug, title, summary, body, published, written, author)
      values (#{slug}, #{form.title}, #{form.summary}, #{form.body}, #{form.published}, #{written},
        #{author})""")
  void insert(String slug, PostForm form, LocalDate written, String author);

  @Update(
      """
      update post
      set title = #{form.title}, summary = #{form.summary}, body = #{form.body},
        published = #{form.published}
      where id = #{id}""")
  void update(long id, PostForm form);

  @Update("update post set views = views + #{views} where slug = #{slug}")
  void addViews(String slug, int views);

  /** The database deletes its tags and comments too. */
  @Delete("delete from post where id = #{id}")
  void delete(long id);
}
