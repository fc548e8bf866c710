#include <cstdio>
#include <vector>

int main() {
    std::vector<int> numbers(1);
    if (std::scanf("%d", &numbers[0]) != 1) return 1;
    std::printf("%d\n", 2 * numbers.at(0));
}
