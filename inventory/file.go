package inventory

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

var (
	errNotRegular = errors.New("not a regular file")
	errTooLarge   = fmt.Errorf("larger than the limit of %d MiB", maxFileBytes>>20)
)

// readFile reads a regular file of limited size. It looks before it opens,
// because opening a named pipe can block for ever.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: errNotRegular}
	case info.Size() > maxFileBytes:
		return nil, &fs.PathError{Op: "read", Path: path, Err: errTooLarge}
	default:
		// Without this flag Go spends four system calls on setting and clearing it.
		return readLimited(path, syscall.O_NONBLOCK, info.Size())
	}
}

// readFileOrPipe also accepts a pipe that the shell has opened, as in
// -i <(ansible-inventory --list). That keeps secrets off the disk.
func readFileOrPipe(path string) ([]byte, error) {
	if path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/") {
		if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			return readLimited(path, 0, 0)
		}
	}
	return readFile(path)
}

func readLimited(path string, flag int, expectedSize int64) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|flag, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
	size, err := buffer.ReadFrom(io.LimitReader(file, maxFileBytes+1))
	if size > maxFileBytes {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errTooLarge}
	}
	return buffer.Bytes(), err
}

// isProgram reports whether Ansible would run the file. The executable bit alone
// says little, since some file systems set it on everything.
func isProgram(path string, data []byte) bool {
	interpreter, isScript := bytes.CutPrefix(data, []byte("#!"))
	isScript = isScript && bytes.HasPrefix(bytes.TrimLeft(interpreter, " "), []byte("/"))
	if isScript && slices.Contains([]string{".py", ".sh", ".rb", ".pl"}, filepath.Ext(path)) {
		return true
	}
	if !isScript && !bytes.HasPrefix(data, []byte("\x7fELF")) && !bytes.HasPrefix(data, []byte("\xcf\xfa\xed\xfe")) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o111 != 0
}
