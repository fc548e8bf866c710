// Has each bomb add one to the squares around it, and then counts the squares that stay at zero.

package main

func winPercentage(board []string) float64 {
	// A border of one square spares the checks at the edges.
	nearby := make([][]int, len(board)+2)
	for r := range nearby {
		nearby[r] = make([]int, len(board[0])+2)
	}
	bombs, wins := 0, 0
	for r, row := range board {
		for c, square := range row {
			if square == 'B' {
				bombs++
				for i := 0; i < 9; i++ {
					nearby[r+i/3][c+i%3]++
				}
			}
		}
	}
	for r, row := range board {
		for c := range row {
			if nearby[r+1][c+1] == 0 {
				wins++
			}
		}
	}
	return 100 * float64(wins) / float64(wins+bombs)
}
