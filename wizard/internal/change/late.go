package change

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"heeler/wizard/internal/atomicfile"
)

// saveLate adds a stage's late files to the backup. The list on disk names either all of them or none.
func saveLate(ctx context.Context, stage Stage, folder string) error {
	var paths []string
	for _, action := range stage.Actions {
		paths = append(paths, action.SavesLate...)
	}
	if paths == nil {
		return nil
	}
	list, saved := filepath.Join(folder, FilesName), SavedFiles{Format: FilesFormat}
	data, err := os.ReadFile(list)
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	early := len(saved.Files)
	for _, path := range paths {
		if err := saved.addTree(ctx, path, "", folder); err != nil {
			// Half a copy is of no use, and may be what fills the disk.
			for i := early; i <= len(saved.Files); i++ {
				_ = os.RemoveAll(filepath.Join(folder, "files", strconv.Itoa(i)))
			}
			return err
		}
	}
	// A file that went with its program, such as a database's log, is not one that the change made.
	saved.Files = append(saved.Files[:early], slices.DeleteFunc(saved.Files[early:], func(file SavedFile) bool { return file.Absent })...)
	return atomicfile.Write(list, func(file *os.File) error { return json.NewEncoder(file).Encode(saved) })
}
