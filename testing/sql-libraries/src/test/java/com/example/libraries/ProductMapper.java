package com.example.libraries;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ProductMapper {
  @Select("select id, slug, name from product where slug = #{slug}")
  Optional<Product> find(String slug);

  @Select("select id, slug, name from product order by id")
  List<Product> all();

  @Insert("insert into product (slug, name) values (#{slug}, #{name})")
  void add(String slug, String name);

  @Update("update product set name = #{name} where slug = #{slug}")
  void rename(String slug, String name);

  @Delete("delete from product where slug = #{slug}")
  void delete(String slug);
}
