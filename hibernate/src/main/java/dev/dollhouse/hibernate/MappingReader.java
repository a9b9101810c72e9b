package dev.dollhouse.hibernate;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.Formula;
import org.hibernate.mapping.IndexedCollection;
import org.hibernate.mapping.OneToMany;
import org.hibernate.mapping.OneToOne;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.UnionSubclass;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/** Works out from Hibernate's metadata which entities change with which rows. */
final class MappingReader {
  private final Mapping mapping;
  private final Map<String, PersistentClass> entities = new HashMap<>();

  private MappingReader(Mapping mapping) {
    this.mapping = mapping;
  }

  static void read(Metadata metadata, Mapping mapping) {
    var reader = new MappingReader(mapping);
    metadata.getEntityBindings().stream()
        .filter(entity -> entity.getClassName() != null)
        .forEach(entity -> reader.entities.put(entity.getEntityName(), entity));
    reader.entities.values().forEach(reader::addEntity);
  }

  private void addEntity(PersistentClass entity) {
    Class<?> root = rootOf(entity);
    mapping.byName.put(entity.getEntityName(), root);
    if (!entity.hasIdentifierProperty()
        || leaves(entity.getIdentifier()).noneMatch(ToOne.class::isInstance)) {
      mapping.idTypes.put(
          entity.getMappedClass(),
          entity.getIdentifier() instanceof BasicValue id
              ? id.getType().getReturnedClass()
              : Object.class);
    }
    if (entity.getTable().isSubselect()) {
      var sql = new SqlFragment(entity.getTable().getSubselect());
      sql.tables().forEach(table -> mapping.types.put(table, root));
      addQuery(root, sql);
    } else {
      addRows(entity, entity.getTable(), entity.getKey(), true);
    }
    entity.getJoins().forEach(join -> addRows(entity, join.getTable(), join.getKey(), false));
    for (Value value : leaves(entity.getProperties()).toList()) {
      if (value instanceof Collection items) {
        addCollection(entity, items);
      } else if (value instanceof OneToOne other) {
        addOneToOne(entity, other);
      } else {
        formulasOf(value).forEach(formula -> addFormula(entity, formula));
      }
    }
  }

  private void addRows(PersistentClass entity, Table table, Value key, boolean isOwnRow) {
    Class<?> root = rootOf(entity);
    // A formula or a restriction may read a column that is not mapped.
    boolean readsAny =
        entity.getWhere() != null
            || leaves(entity.getPropertyClosure()).anyMatch(value -> !formulasOf(value).isEmpty());
    Set<String> columns = readsAny ? null : namesOf(table.getColumns());
    mapping.types.put(nameOf(table), root);
    mapping.dependents.put(
        nameOf(table), new Dependent(root, onlyOf(columnsOf(key)), columns, isOwnRow, root));
    if (entity.isMutable()) {
      mapping.writers.put(nameOf(table), root);
    }
  }

  private void addCollection(PersistentClass owner, Collection items) {
    Class<?> root = rootOf(owner);
    mapping.byName.put(items.getRole(), root);
    boolean byId = items.getReferencedPropertyName() == null;
    if (!byId && items.getCacheConcurrencyStrategy() != null) {
      mapping.cachedByOtherKey.add(root);
    }
    Value element = items.getElement();
    PersistentClass held =
        entities.get(
            element instanceof OneToMany many
                ? many.getReferencedEntityName()
                : element instanceof ToOne one ? one.getReferencedEntityName() : "");
    Set<String> key = columnsOf(items.getKey());
    Set<String> conditions = conditionsOf(items, held);
    if (held != null && items.isOneToMany()) {
      addHeld(owner, held, items.getKey().getTable(), key, byId, conditions);
    } else {
      String table = nameOf(items.getCollectionTable());
      mapping.types.put(table, root);
      mapping.writers.put(table, Collection.class);
      mapping.dependents.put(
          table, new Dependent(root, byId ? onlyOf(key) : null, null, false, Collection.class));
      if (held != null) {
        addJoined(owner, held, conditions);
      }
    }
  }

  /** Returns the columns besides its key that decide what a collection holds, or null for all. */
  private static @Nullable Set<String> conditionsOf(
      Collection items, @Nullable PersistentClass held) {
    if (!items.getFilters().isEmpty() || !items.getManyToManyFilters().isEmpty()) {
      return null;
    }
    Set<String> columns = new HashSet<>();
    Stream.of(items.getWhere(), items.getManyToManyWhere(), held == null ? null : held.getWhere())
        .flatMap(Stream::ofNullable)
        .forEach(sql -> columns.addAll(new SqlFragment(sql).names()));
    if (items.isOneToMany() && items instanceof IndexedCollection indexed) {
      columns.addAll(columnsOf(indexed.getIndex()));
    }
    Column deleted = held == null ? null : held.getRootClass().getSoftDeleteColumn();
    if (deleted != null) {
      columns.addAll(namesOf(List.of(deleted)));
    }
    return columns;
  }

  private void addOneToOne(PersistentClass owner, OneToOne other) {
    PersistentClass held = entities.get(other.getReferencedEntityName());
    if (held == null) {
      return;
    }
    mapping.owners.put(held.getMappedClass(), owner.getMappedClass());
    if (!other.isConstrained()) {
      String property = other.getReferencedPropertyName();
      Value key =
          property == null ? held.getKey() : held.getReferencedProperty(property).getValue();
      boolean byId = !(key instanceof ToOne back) || back.isReferenceToPrimaryKey();
      Set<String> columns = columnsOf(key instanceof OneToOne ? held.getKey() : key);
      Set<String> conditions =
          held.getWhere() == null ? Set.of() : new SqlFragment(held.getWhere()).names();
      addHeld(owner, held, key.getTable(), columns, byId, conditions);
    }
  }

  private void addFormula(PersistentClass owner, SqlFragment formula) {
    String id = onlyOf(columnsOf(owner.getKey()));
    SqlFragment.Correlation link = id == null ? null : formula.correlation(id);
    if (link == null) {
      addQuery(rootOf(owner), formula);
      return;
    }
    PersistentClass held =
        entities.values().stream()
            .filter(each -> !each.isInherited() && nameOf(each.getTable()).equals(link.table()))
            .findAny()
            .orElse(null);
    if (held != null) {
      addHeld(owner, held, held.getTable(), Set.of(link.column()), true, formula.columns());
    } else {
      mapping.dependents.put(
          link.table(),
          new Dependent(rootOf(owner), link.column(), formula.columns(), false, null));
    }
  }

  /** Makes a write to any table in the SQL purge all entities of a type. */
  private void addQuery(Class<?> type, SqlFragment sql) {
    for (String table : sql.tables()) {
      mapping.dependents.put(table, new Dependent(type, null, sql.columns(), false, null));
    }
  }

  /** Adds entities that are held through a join table. Their own rows do not name the owner. */
  private void addJoined(
      PersistentClass owner, PersistentClass held, @Nullable Set<String> conditions) {
    mapping.owners.put(held.getMappedClass(), owner.getMappedClass());
    if (conditions == null || !conditions.isEmpty()) {
      addHeld(owner, held, held.getTable(), Set.of(), false, conditions);
    }
  }

  /**
   * Adds entities whose own row names their owner.
   *
   * @param key the columns that name the owner, which hold its id if {@code byId}
   * @param conditions the other columns that the owner depends on, or null for all
   */
  private void addHeld(
      PersistentClass owner,
      PersistentClass held,
      Table table,
      Set<String> key,
      boolean byId,
      @Nullable Set<String> conditions) {
    String idColumn = byId ? onlyOf(key) : null;
    List<Holder> holders = holdersOf(owner, held, key, idColumn != null, conditions);
    mapping.owners.put(held.getMappedClass(), owner.getMappedClass());
    mapping.holders.putAll(held.getMappedClass(), holders);
    var dependent =
        new Dependent(
            rootOf(owner),
            idColumn,
            conditions == null ? null : Sets.union(key, conditions).immutableCopy(),
            false,
            holders.isEmpty() ? null : rootOf(held));
    // The key may be in the table of a superclass, or in that of each subclass.
    mapping.dependents.put(nameOf(table), dependent);
    valuesOn(held, key)
        .forEach(value -> mapping.dependents.put(nameOf(value.getTable()), dependent));
    held.getSubclasses().stream()
        .filter(UnionSubclass.class::isInstance)
        .forEach(subclass -> mapping.dependents.put(nameOf(subclass.getTable()), dependent));
  }

  /**
   * Returns the ways to find the owner from a held entity's state. The list is empty if only the
   * SQL shows the owner.
   */
  private List<Holder> holdersOf(
      PersistentClass owner,
      PersistentClass held,
      Set<String> key,
      boolean byId,
      @Nullable Set<String> conditions) {
    Class<?> type = owner.getMappedClass();
    Set<String> edits = conditions == null ? null : propertiesOn(held, conditions);
    List<Holder> holders = new ArrayList<>();
    List<Value> onKey = valuesOn(held, key);
    if (onKey.stream().anyMatch(value -> refersTo(value, owner))) {
      holders.add(new Holder(type, Holder.Via.REFERENCE, null, edits));
    }
    for (Property property : held.getPropertyClosure()) {
      if (property.getValue() instanceof BasicValue value && onKey.contains(value)) {
        holders.add(
            new Holder(type, byId ? Holder.Via.ID : Holder.Via.NOTHING, property.getName(), edits));
      }
    }
    if (onKey.isEmpty()) {
      // Only the collection writes the key, and it has events of its own.
      holders.add(new Holder(type, Holder.Via.NOTHING, null, edits));
    }
    return holders;
  }

  private static List<Value> valuesOn(PersistentClass entity, Set<String> columns) {
    return Stream.concat(leaves(entity.getIdentifier()), leaves(entity.getPropertyClosure()))
        .filter(value -> !Collections.disjoint(columnsOf(value), columns))
        .toList();
  }

  private boolean refersTo(Value value, PersistentClass owner) {
    PersistentClass target =
        value instanceof ToOne one ? entities.get(one.getReferencedEntityName()) : null;
    return target != null && rootOf(target) == rootOf(owner);
  }

  private static Set<String> propertiesOn(PersistentClass entity, Set<String> columns) {
    return entity.getSubclassPropertyClosure().stream()
        .filter(property -> !Collections.disjoint(columnsOf(property.getValue()), columns))
        .map(Property::getName)
        .collect(Collectors.toSet());
  }

  private static Class<?> rootOf(PersistentClass entity) {
    return entity.getRootClass().getMappedClass();
  }

  /**
   * Returns the values of some properties, with embeddables flattened. It leaves out the back
   * references that Hibernate adds for a unidirectional collection.
   */
  private static Stream<Value> leaves(List<Property> properties) {
    return properties.stream()
        .filter(property -> !property.isBackRef())
        .flatMap(property -> leaves(property.getValue()));
  }

  private static Stream<Value> leaves(Value value) {
    return value instanceof Component embedded
        ? leaves(embedded.getProperties())
        : Stream.of(value);
  }

  private static List<SqlFragment> formulasOf(Value value) {
    return value.getSelectables().stream()
        .filter(Formula.class::isInstance)
        .map(formula -> new SqlFragment(((Formula) formula).getFormula()))
        .toList();
  }

  private static Set<String> columnsOf(Value value) {
    return namesOf(value.getSelectables());
  }

  private static Set<String> namesOf(java.util.Collection<?> selectables) {
    return selectables.stream()
        .filter(Column.class::isInstance)
        .map(column -> ((Column) column).getName().toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  private static String nameOf(Table table) {
    return table.getName().toLowerCase(Locale.ROOT);
  }

  private static @Nullable String onlyOf(Set<String> columns) {
    return columns.size() == 1 ? columns.iterator().next() : null;
  }
}
