package com.example.libraries;

import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.DependsOn;
import org.springframework.transaction.support.TransactionTemplate;

/** A shop that has each library, and shows what it reads in a block or a guest page. */
@SpringBootApplication
class Shop {
  @Bean
  Products mybatis(ProductMapper mapper, TransactionTemplate transaction) {
    return new MyBatisProducts(mapper, transaction);
  }

  @Bean("mybatis-batch")
  @DependsOn("productMapper")
  Products mybatisBatch(SqlSessionFactory sessions, TransactionTemplate transaction) {
    return new MyBatisProducts(
        new SqlSessionTemplate(sessions, ExecutorType.BATCH).getMapper(ProductMapper.class),
        transaction);
  }
}
