create table product (
  id bigint ${identity} primary key,
  slug varchar(50) not null unique,
  name varchar(50) not null
);
