package com.example.blog;

import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL for accounts. */
@Mapper
public interface AccountMapper {
  @Select("select username, password, display_name, role from account where username = #{name}")
  Optional<Account> find(String name);

  @Insert(
      """
      insert into account (username, password, display_name, role)
      values (#{username}, #{password}, #{displayName}, #{role})""")
  void insert(Account account);

  @Update("update account set display_name = #{displayName} where username = #{username}")
  void rename(String username, String displayName);
}
