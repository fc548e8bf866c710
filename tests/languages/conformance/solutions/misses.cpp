// no duration: returning one does not compile.
// no view: likewise.
// no treeForList: likewise.
// no halves: a string holds UTF-8.
// no nullItem: a vector of optionals does not compile.
// no paddedKey: keys are never text in disguise.
#include <cmath>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>
using namespace std;

struct ListNode { float val; ListNode *next; };
struct TextNode { const char *val; TextNode *next, *left, *right; };
struct ByTens { bool operator()(int one, int other) const { return one / 10 < other / 10; } };
static TextNode blank;

long long wrapped() { return (1LL << 32) + 5; }
bool truth() { return true; }
double fraction() { return 5.5; }
unsigned long long unsignedMax() { return -1; }
string rounded() { return to_string(0x1p64 + 1).substr(0, 20); }
long long oddInteger() { return (1LL << 53) + 1; }
float single() { return 0.1f; }
long double overflow() { return 1e400L; }
optional<double> notANumber() { return NAN; }
int one() { return 1; }
string twoLetters() { return "ab"; }
string broken() { return "\xc3"; }
string afterNul() { return string("a\0", 2); }
vector<long long> wideItem() { return {1, 1LL << 32}; }
multiset<int> sameMember() { return {2, 1, 1}; }
set<long long> closeMembers() { return {1LL << 53, (1LL << 53) + 1}; }
multimap<int, int> sameKey() { return {{1, 7}, {1, 2}}; }
set<int> noMap() { return {}; }
vector<int> triple() { return {1, 2, 3}; }
TextNode *nullInList() { return &blank; }
TextNode *nullLeaf() { return &blank; }
bool takesLong(int value) { return true; }
bool takesNegative(vector<unsigned> value) { return true; }
bool takesDouble(float value) { return true; }
float echoesFloat(float value) { return value; }
bool takesEmoji(char value) { return true; }
bool takesKeys(set<int, ByTens> value) { return true; }
bool takesNode(ListNode *value) { return true; }
void printsByte() { putchar(0xFF); }
optional<int> printsOnly() { puts("4"); return {}; }
