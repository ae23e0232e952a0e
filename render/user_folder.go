package render

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"stocktake/internal/watchdog"
)

// A userFolder evaluates Jsonnet that is not ours: within limits, and with no
// import or symbolic link leading outside the folder.
type userFolder struct {
	root      *os.Root
	evaluator *evaluator
}

func openUserFolder(dir, entry string) (*userFolder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	if _, err := root.Stat(entry); err != nil {
		root.Close()
		return nil, &fs.PathError{Op: "open", Path: filepath.Join(dir, entry), Err: errors.Unwrap(err)}
	}
	return &userFolder{root, newEvaluator(root.FS(), filepath.Clean(dir))}, nil
}

func (f *userFolder) close() { f.root.Close() }

func (f *userFolder) call(file, expression string, arguments object, hosts int) (any, error) {
	guarded := "if !std.isFunction(f) then error 'the file must hold a function' else " + expression
	result, err := watchdog.Run(hosts, func() (any, error) { return f.evaluator.call(file, guarded, arguments, &converter{}) })
	if limit, ok := errors.AsType[*watchdog.LimitError](err); ok {
		return nil, f.mistake(file, limit.Error())
	}
	return result, err
}

func (f *userFolder) mistake(file, message string) error {
	return &TemplateError{Place: filepath.Join(f.evaluator.dir, file), Message: message}
}
