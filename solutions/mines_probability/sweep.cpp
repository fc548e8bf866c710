// Decides the covered squares one at a time, and merges partial layouts that leave every clue
// needing the same. A pass back over the same states gives each square's odds.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

// A count of layouts, as value * 2^(256 * scale). Counts reach 2^4000, and a double stops at 2^1024.
struct Count {
    static constexpr double kStep = 0x1p256;
    double value = 0;  // zero, or from 1 up to kStep
    int scale = 0;

    static Count of(double value, int scale = 0) {
        if (value == 0) return {};
        if (value >= kStep) return {value / kStep, scale + 1};
        if (value < 1) return {value * kStep, scale - 1};
        return {value, scale};
    }
    double at(int other_scale) const {
        return scale == other_scale ? value : std::ldexp(value, 256 * (scale - other_scale));
    }
    Count operator*(Count other) const { return of(value * other.value, scale + other.scale); }
    void operator+=(Count other) {
        const int top = std::max(scale, other.scale);
        *this = of(at(top) + other.at(top), top);
    }
    double share_of(Count total) const { return at(total.scale) / total.value; }
};

struct Clue {
    std::vector<int> squares;  // still undecided, as row * width + column
    int needed;
};

// The undecided part of a position.
struct Board {
    std::string marks;  // the rows, end to end; a square found to be clear becomes '-'
    std::vector<Clue> clues;
    std::vector<std::vector<int>> touching;  // square -> clues

    // Reads the clues and applies the local rules. False if some clue cannot be met.
    bool read(const std::vector<std::string>& grid) {
        const int height = grid.size(), width = grid[0].size();
        for (const std::string& row : grid) marks += row;
        for (bool changed = true; changed;) {
            changed = false;
            clues.clear();
            for (int square = 0; square < height * width; ++square) {
                if (marks[square] < '0' || marks[square] > '8') continue;
                Clue clue = clue_at(square / width, square % width, height, width);
                const int room = clue.squares.size();
                if (clue.needed < 0 || clue.needed > room) return false;
                if (clue.needed > 0 && clue.needed < room) {
                    clues.push_back(std::move(clue));
                    continue;
                }
                for (int near : clue.squares) marks[near] = clue.needed ? '*' : '-';
                marks[square] = '-';
                changed = changed || room > 0;
            }
        }
        touching.resize(marks.size());
        for (int index = 0; index < int(clues.size()); ++index)
            for (int square : clues[index].squares) touching[square].push_back(index);
        return true;
    }

    Clue clue_at(int row, int column, int height, int width) const {
        Clue clue{{}, marks[row * width + column] - '0'};
        for (int r = std::max(row - 1, 0); r < std::min(row + 2, height); ++r)
            for (int c = std::max(column - 1, 0); c < std::min(column + 2, width); ++c) {
                if (marks[r * width + c] == '?') clue.squares.push_back(r * width + c);
                if (marks[r * width + c] == '*') --clue.needed;
            }
        return clue;
    }
};

// An order for the squares that touch clues. It keeps few clues half met, since the number of states
// is exponential in theirs.
struct Plan {
    std::vector<int> order;
    double cost = 0;

    Plan(const Board& board, int first_clue) : board_(board), done_(board.marks.size()) {
        for (const Clue& clue : board.clues) room_.push_back(clue.squares.size());
        for (int step = 0; step < int(room_.size()); ++step) {
            finish((first_clue + step) % room_.size());
            while (!open_.empty()) {
                std::pair<int, int> best{growth(open_[0]), open_[0]};
                for (int clue : open_) best = std::min(best, {growth(clue), clue});
                finish(best.second);
            }
        }
    }

  private:
    // How many more clues would be half met once this one is finished.
    int growth(int clue) const {
        std::map<int, int> taken;
        for (int square : board_.clues[clue].squares)
            if (!done_[square])
                for (int other : board_.touching[square]) ++taken[other];
        int change = 0;
        for (auto [other, squares] : taken) change += untouched(other) - (squares == room_[other]);
        return change;
    }

    void finish(int clue) {
        for (int square : board_.clues[clue].squares) {
            if (done_[square]) continue;
            done_[square] = true;
            order.push_back(square);
            for (int other : board_.touching[square]) {
                if (untouched(other)) open_.push_back(other);
                if (--room_[other] == 0) open_.erase(std::find(open_.begin(), open_.end(), other));
            }
            cost += std::ldexp(1.0, open_.size());
        }
    }

    bool untouched(int clue) const { return room_[clue] == int(board_.clues[clue].squares.size()); }

    const Board& board_;
    std::vector<char> done_;
    std::vector<int> room_, open_;
};

struct State {
    int next[2] = {-1, -1};     // in the next layer, if the square is clear or a mine; -1 for none
    std::map<int, Count> ways;  // to get here, by the mines used; later, the ways to finish
};
using Layer = std::vector<State>;

class Solution {
  public:
    std::vector<std::vector<double>> mineProbabilities(std::vector<std::string> grid, int mines) {
        Board board;
        if (!board.read(grid)) return {};
        const std::vector<int> order = best_order(board);
        std::vector<Layer> layers = link_states(board, order);
        if (layers.back().empty()) return {};
        drop_dead_ends(layers);
        const std::string& marks = board.marks;
        count_forwards(layers, std::count(marks.begin(), marks.end(), '*'));

        const int free = std::count(marks.begin(), marks.end(), '?') - order.size();
        const std::vector<Count> choose = binomials(free);
        Count total, on_free;
        for (auto& [used, ways] : layers.back()[0].ways) {
            // With any total, the free squares multiply every count alike, and are even odds.
            const int left = mines - used;
            const bool fits = left >= 0 && left <= free;
            const Count rest = mines == -1 ? Count::of(1) : fits ? choose[left] : Count{};
            const double density = mines == -1 ? 0.5 : fits && free ? double(left) / free : 0;
            total += ways * rest;
            on_free += ways * rest * Count::of(density);
            ways = rest;
        }
        if (total.value == 0) return {};

        const int width = grid[0].size();
        std::vector<std::vector<double>> chances(grid.size(), std::vector<double>(width));
        for (int square = 0; square < int(marks.size()); ++square)
            chances[square / width][square % width] =
                marks[square] == '?' ? on_free.share_of(total) : marks[square] == '*';
        for (int step = int(order.size()) - 1; step >= 0; --step)
            chances[order[step] / width][order[step] % width] =
                step_back(layers[step], layers[step + 1]).share_of(total);
        return chances;
    }

  private:
    static std::vector<int> best_order(const Board& board) {
        constexpr int kTries = 8;
        std::pair<double, std::vector<int>> best{HUGE_VAL, {}};
        for (int attempt = 0; attempt < kTries; ++attempt) {
            const Plan plan(board, attempt * board.clues.size() / kTries);
            if (plan.cost < best.first) best = {plan.cost, plan.order};
        }
        return best.second;
    }

    // One layer before each square and one after the last. A state stands for what each clue needs.
    static std::vector<Layer> link_states(const Board& board, const std::vector<int>& order) {
        std::vector<int> room;
        std::string start;
        for (const Clue& clue : board.clues) {
            room.push_back(clue.squares.size());
            start += char(clue.needed);
        }
        std::vector<Layer> layers{Layer(1)};
        std::unordered_map<std::string, int> states{{start, 0}};
        for (int square : order) {
            for (int clue : board.touching[square]) --room[clue];
            std::unordered_map<std::string, int> reached;
            for (const auto& [needs, index] : states)
                for (int mine : {0, 1}) {
                    std::string after = needs;
                    bool fits = true;
                    for (int clue : board.touching[square]) {
                        fits = fits && needs[clue] >= mine && needs[clue] - mine <= room[clue];
                        after[clue] -= mine;
                    }
                    if (!fits) continue;
                    const int fresh = reached.size();
                    layers.back()[index].next[mine] = reached.emplace(after, fresh).first->second;
                }
            layers.emplace_back(reached.size());
            states = std::move(reached);
        }
        return layers;
    }

    static void drop_dead_ends(std::vector<Layer>& layers) {
        for (int step = int(layers.size()) - 3; step >= 0; --step)
            for (State& state : layers[step])
                for (int& next : state.next) {
                    if (next < 0) continue;
                    const State& after = layers[step + 1][next];
                    if (after.next[0] < 0 && after.next[1] < 0) next = -1;
                }
    }

    static void count_forwards(std::vector<Layer>& layers, int known_mines) {
        layers[0][0].ways[known_mines] = Count::of(1);
        for (int step = 0; step + 1 < int(layers.size()); ++step)
            for (const State& state : layers[step])
                for (int mine : {0, 1})
                    if (state.next[mine] >= 0)
                        for (auto [used, ways] : state.ways)
                            layers[step + 1][state.next[mine]].ways[used + mine] += ways;
    }

    // Turns a layer's ways to get here into ways to finish. Returns the layouts with a mine here.
    static Count step_back(Layer& layer, const Layer& after) {
        Count with_mine;
        for (State& state : layer)
            for (auto& [used, ways] : state.ways) {
                Count rest[2];
                for (int mine : {0, 1})
                    if (state.next[mine] >= 0)
                        rest[mine] = after[state.next[mine]].ways.at(used + mine);
                with_mine += ways * rest[1];
                ways = rest[0];
                ways += rest[1];
            }
        return with_mine;
    }

    static std::vector<Count> binomials(int n) {
        std::vector<Count> row{Count::of(1)};
        for (int k = 1; k <= n; ++k) row.push_back(row.back() * Count::of(double(n - k + 1) / k));
        return row;
    }
};
