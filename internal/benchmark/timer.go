//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// A timer gathers the wall time and peak memory of one command's runs.
type timer struct {
	command      []string
	repeats      int
	milliseconds []float64
	peakBytes    int64
}

func (t *timer) run(dir string) error {
	for range t.repeats {
		var stderr bytes.Buffer
		command := exec.Command(t.command[0], t.command[1:]...)
		command.Dir, command.Stderr = dir, &stderr
		start := time.Now()
		if err := command.Run(); err != nil {
			return fmt.Errorf("%s: %w\n%s", t.command, err, &stderr)
		}
		t.milliseconds = append(t.milliseconds, time.Since(start).Seconds()*1000)
		t.peakBytes = max(t.peakBytes, peakBytes(command.ProcessState))
	}
	return nil
}

func (t *timer) median() float64 {
	return slices.Sorted(slices.Values(t.milliseconds))[len(t.milliseconds)/2]
}

func (t *timer) String() string { return fmt.Sprintf("%.0f ms, %d MB", t.median(), t.peakBytes/1e6) }

func peakBytes(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss << 10 }
