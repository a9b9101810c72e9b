package com.example.blog;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The SQL for tags. */
@Mapper
public interface TagMapper {
  @Select("select name from post_tag where post_id = #{postId} order by name")
  List<String> of(long postId);

  @Select(
      """
      select t.name, count(*) as posts
      from post_tag t join post p on p.id = t.post_id
      where p.published = true
      group by t.name order by t.name""")
  List<TagCount> counts();

  @Insert("insert into post_tag (post_id, name) values (#{postId}, #{name})")
  void insert(long postId, String name);

  @Delete("delete from post_tag where post_id = #{postId}")
  void deleteAllOf(long postId);
}
