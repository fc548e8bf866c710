package shelves;

/**
 * Problem Statement A shelf holds boxes. Count the labels that fit. Definition
 * Class: XMLShelf2 Method: fit Parameters: String[], long, char Returns:
 * double[] Method signature: double[] fit(String[] labels, long room, char
 * mark) (be sure your method is public) Limits Time limit (s): 1.500 Memory
 * limit (MB): 64 Notes - A label may be blank. Constraints - labels will
 * contain between 0 and 9 elements, inclusive. - room will be between 1 and
 * 10^18, inclusive. Examples 0) {"a,  b", "{x}", "say \"hi\" \\"}
 * 9007199254740993 '-' Returns: {.5, 4.0E8 } Three labels fit. 1) { } 1 '\''
 * Returns: { }
 */
public class XMLShelf2 {}
