#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    for (auto &value : values) value %= 1000000;
    sort(values.begin(), values.end());
    cout << unique(values.begin(), values.end()) - values.begin() << "\n";
}
