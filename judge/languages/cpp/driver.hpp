// Declares what calling.cpp, which is compiled once, provides to each solution's generated caller.

namespace judge_driver {

typedef void (*Step)();
struct Entry {
    Step make;          // Makes the object, for methods that have no constructor in the spec.
    const Step *calls;  // One per function: reads the arguments, calls it, and writes its answer.
    bool has_constructor;
    Step flush;
};
extern const Entry *entry;
extern void *instance;
extern const unsigned char *unread;

[[noreturn]] void fail(const char *failure, const char *message);
void *zeroed(unsigned long size, unsigned long alignment);
unsigned long long take_bits(int bytes);
double take_double();
void require_held(long double given, long double held);
void allow_rounding(long double given, long double held);
void require_size(unsigned long given, unsigned long held);
const char *take_bytes(unsigned long size);
void begin_call();
void end_call();
long stdout_offset();
void give_printed(long start);
void give_text(const char *text);
void give_integer(bool is_negative, unsigned long long magnitude);
void give_double(long double wide);
void give_char(char letter);
void give_string(const char *text, unsigned long size, bool is_bigint);
typedef const void *(*Link)(const void *node, int side);
void give_list(const void *head, Link next, void (*give_val)(const void *));
void give_tree(const void *root, Link child, void (*give_val)(const void *));

}  // namespace judge_driver
