// Command generate writes the Go names of each feature's causes, keys and messages. It runs in
// the content folder, and imports none of what it writes, so that it works while that is broken.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
)

func main() {
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	written, _ := filepath.Glob("*/*" + suffix) // The pattern is well formed.
	for _, path := range written {
		if files[path] == "" {
			err = errors.Join(err, os.Remove(path))
		}
	}
	for path, text := range files {
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}
