// A Connect Four bot for c4arena. Try it with: c4arena tournament ./bot.go greedy
// To serve it at a URL: go run bot.go [PORT]
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand"
	"net"
	"net/http"
	"os"
	"runtime/debug"
)

// Move is a cell, counted from 0, with row 0 at the bottom. Slice is 0 on a flat board.
type Move struct {
	Column int `json:"column"`
	Row    int `json:"row"`
	Slice  int `json:"slice"`
}

// Request is what the referee sends for each stone.
type Request struct {
	Type   string
	GameID string
	Rules  struct {
		Name, Goal                    string
		Width, Height, Depth, Connect int
	}
	You        int     // your colour: 1 is Red, 2 is Yellow
	Board      [][]int // Board[row][column]: 0 for an empty cell, else the stone's colour
	Moves      []Move
	LegalMoves []Move // any of these is a valid reply
	StonesLeft int
	Time       struct{ MoveMs, BankMs float64 }
}

// chooseMove is the function to change. At a URL it may run for several games at once.
func chooseMove(request Request) Move {
	return request.LegalMoves[rand.Intn(len(request.LegalMoves))]
}

// The rest talks to the referee: a web server, and lines when c4arena runs this file.

const maxRequestBytes = 1024 * 1024

func answer(response http.ResponseWriter, incoming *http.Request) {
	if incoming.Method != http.MethodPost {
		fmt.Fprintln(response, "This Connect Four bot is running. Test it with: c4arena check URL")
		return
	}
	defer func() {
		if failure := recover(); failure != nil {
			log.Printf("%v\n%s", failure, debug.Stack())
			http.Error(response, "The bot failed; its log has the error", http.StatusInternalServerError)
		}
	}()
	var request Request
	body := http.MaxBytesReader(response, incoming.Body, maxRequestBytes)
	if err := json.NewDecoder(body).Decode(&request); err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	if request.Type == "move" {
		response.Header().Set("Content-Type", "application/json")
		json.NewEncoder(response).Encode(chooseMove(request))
	}
}

func answerLines() {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // so that nothing you print is taken for a reply
	for {
		var request Request
		if err := requests.Decode(&request); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if request.Type == "move" {
			replies.Encode(chooseMove(request))
		}
	}
}

func setting(name, fallback string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return fallback
}

func main() {
	if os.Getenv("C4ARENA_STDIO") == "1" {
		answerLines()
		return
	}
	host, port := setting("HOST", "127.0.0.1"), setting("PORT", "8000")
	if len(os.Args) > 1 {
		port = os.Args[len(os.Args)-1]
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		log.Fatalf("Cannot listen on %s, port %s: %v. Give another port as the argument.", host, port, err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(answer)))
}
