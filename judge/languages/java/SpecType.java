package judge_driver;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.TreeMap;
import java.util.TreeSet;
import judge_driver.predefined.Pair;

/** A type of the spec, as wire.py describes it, and the Java types that can hold its values. */
final class SpecType {
    static final int UNFIT = 1 << 20;

    final String tag;
    final SpecType[] parts;

    SpecType(String tag, SpecType... parts) {
        this.tag = tag;
        this.parts = parts;
    }

    static SpecType read(Arguments plan) throws IOException {
        return new SpecType(plan.string(), readAll(plan));
    }

    static SpecType[] readAll(Arguments plan) throws IOException {
        SpecType[] types = new SpecType[plan.count()];
        for (int i = 0; i < types.length; i++) types[i] = read(plan);
        return types;
    }

    boolean isLinked() {
        return tag.endsWith("Node");
    }

    /** Score how far a Java type is from the natural one: 0 if equal, UNFIT or more if unusable. */
    int misfit(Type declared) {
        Class<?> type = raw(declared);
        if (type == Object.class) return 3;
        switch (tag) {
            case "nullable":
                return type.isPrimitive() ? UNFIT : parts[0].misfit(declared);
            case "array":
            case "set":
            case "map":
            case "tuple":
                if (container(type) == null) return UNFIT;
                int misfit = type.isArray() ? 0 : 1;
                for (int i = 0; i < parts.length; i++) misfit += parts[i].misfit(part(declared, i));
                return Math.min(misfit, UNFIT);
            case "ListNode":
            case "TreeNode":
                return type.getSimpleName().equals(tag) ? 0 : UNFIT;
            case "int":
                if (type == long.class || type == Long.class) return 2;
                return rank(type, Integer.class);
            case "long":
                return rank(type, Long.class);
            case "double":
                return rank(type, Double.class);
            case "bool":
                return rank(type, Boolean.class);
            case "char":
                return rank(type, Character.class);
            case "string":
                return rank(type, CharSequence.class);
            default:
                return rank(type, Number.class);
        }
    }

    private int rank(Class<?> type, Class<?> other) {
        return type == natural() ? 0 : type == other ? 1 : UNFIT;
    }

    /** Return the default Java class for this type, used when a parameter is declared as Object. */
    Class<?> natural() {
        switch (tag) {
            case "nullable":
                return parts[0].boxed();
            case "array":
                return Array.newInstance(parts[0].natural(), 0).getClass();
            case "set":
                return java.util.Set.class;
            case "map":
                return java.util.Map.class;
            case "tuple":
                return Object[].class;
            case "int":
                return int.class;
            case "long":
                return long.class;
            case "double":
                return double.class;
            case "bool":
                return boolean.class;
            case "char":
                return char.class;
            case "string":
                return String.class;
            case "bigint":
                return BigInteger.class;
            default:
                return Nodes.classNamed(tag);
        }
    }

    private Class<?> boxed() {
        Class<?> type = natural();
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0).getClass() : type;
    }

    /** Return the concrete class to create for a declared container type, or null if none fits. */
    Class<?> container(Class<?> declared) {
        if (tag.equals("map")) return either(declared, LinkedHashMap.class, TreeMap.class);
        if (tag.equals("set")) return either(declared, LinkedHashSet.class, TreeSet.class);
        if (declared.isArray()) return declared;
        Class<?> list = either(declared, ArrayList.class, LinkedList.class);
        if (list != null || parts.length != 2) return list;
        return declared.isAssignableFrom(Pair.class) ? Pair.class : null;
    }

    private static Class<?> either(Class<?> declared, Class<?> usual, Class<?> other) {
        return declared.isAssignableFrom(usual) ? usual : declared.isAssignableFrom(other) ? other : null;
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        if (!(type instanceof GenericArrayType)) return Object.class;
        return Array.newInstance(raw(part(type, 0)), 0).getClass();
    }

    /** Return the declared type of a container's element, key or value, chosen by `index`. */
    static Type part(Type type, int index) {
        if (type instanceof Class) {
            return ((Class<?>) type).isArray() ? ((Class<?>) type).getComponentType() : Object.class;
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        if (type instanceof WildcardType) {
            return part(((WildcardType) type).getUpperBounds()[0], index);
        }
        if (!(type instanceof ParameterizedType)) return Object.class;
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        return arguments[Math.min(index, arguments.length - 1)];
    }
}
