package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	unfinishedJournal = "unfinished.journal"
	finishedJournal   = "finished.journal"
	earlierFolder     = "earlier"
	maxEarlier        = 10
)

// A shelf is a folder that keeps finished tournaments: the latest in itself, and each
// one before that in a numbered folder. With a report, it is the report's folder.
type shelf string

func (s shelf) earlier(number int) string {
	return filepath.Join(string(s), earlierFolder, strconv.Itoa(number))
}

// numbers are those of the earlier tournaments, the latest first.
func (s shelf) numbers() (numbers []int) {
	folders, _ := os.ReadDir(filepath.Join(string(s), earlierFolder)) // there may be none yet
	for _, folder := range folders {
		if n, err := strconv.Atoi(folder.Name()); err == nil && holdsFinished(s.earlier(n)) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	slices.Reverse(numbers)
	return numbers
}

// all returns the folder of each finished tournament, the latest first.
func (s shelf) all() (dirs []string) {
	if s == "" {
		return nil
	} else if holdsFinished(string(s)) {
		dirs = append(dirs, string(s))
	}
	for _, n := range s.numbers() {
		dirs = append(dirs, s.earlier(n))
	}
	return dirs
}

// add takes the journal of a tournament that is complete. It may lie on another disk.
func (s shelf) add(journal string) error {
	games, err := os.ReadFile(journal)
	if err = errors.Join(err, os.MkdirAll(string(s), 0o777)); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(string(s), finishedJournal), games, 0o666); err != nil {
		return err
	}
	return os.Remove(journal)
}

// makeRoom turns the latest tournament, if there is one, into an earlier one, and
// returns its new folder. moveReport takes along whatever else it has.
func (s shelf) makeRoom(moveReport func(to string) error) (dir string, err error) {
	if s == "" || !holdsFinished(string(s)) {
		return "", nil
	}
	numbers := s.numbers()
	next := slices.Max(append(numbers, 0)) + 1
	for exists(s.earlier(next)) {
		next++
	}
	dir = s.earlier(next)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := moveReport(dir); err != nil {
		return "", err
	}
	if err := os.Rename(filepath.Join(string(s), finishedJournal), filepath.Join(dir, finishedJournal)); err != nil {
		return "", err
	}
	for _, oldest := range numbers[min(len(numbers), maxEarlier-1):] {
		err = errors.Join(err, os.RemoveAll(s.earlier(oldest)))
	}
	return dir, err
}

func holdsFinished(dir string) bool { return exists(filepath.Join(dir, finishedJournal)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
