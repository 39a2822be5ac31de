// Package media writes what each machine boots from.
package media

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
	"heeler/probes/openshift/media"
	"heeler/probes/openshift/plan"
	"heeler/wizard/fixes/openshift/internal/edit"
	"heeler/wizard/internal/change"
)

// Write makes each machine's ISO or PXE entry, and the list of their kernel arguments.
var Write = edit.Planner(func(_ context.Context, env probes.Env, p *plan.Plan, fix *change.Plan) {
	kit, obstacles := media.Inspect(env, p)
	if fix.Obstacles = obstacles; kit == nil {
		return
	}
	listing, err := kit.Listing(env.Catalogue)
	fix.AddFiles(env.Machine, msg.MediaWriteArguments, change.File{Path: filepath.Join(kit.Folder(), "kernel-arguments.txt"), Text: listing})
	switch kit.Medium {
	case key.MediaIsISO:
		err = errors.Join(err, addISOs(env.Machine, fix, kit, env.Catalogue))
	case key.MediaIsPXE:
		err = errors.Join(err, addEntries(env.Machine, fix, kit, env.Catalogue))
	}
	edit.Failed(fix, err)
})

func addEntries(m machine.Machine, fix *change.Plan, kit *media.Kit, catalogue *content.Catalogue) error {
	var copies []change.Action
	for _, download := range kit.Copies() {
		copies = append(copies, edit.PublicCopy(fix, download.From, download.To)...)
	}
	fix.Add(msg.MediaCopyKernel, copies...)
	var files []change.File
	var wiped []probes.Evidence
	for _, node := range kit.Machines {
		entries, err := kit.Entries(catalogue, node)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			files = append(files, change.File{Path: entry.Path, Text: entry.Text})
		}
		wiped = append(wiped, probes.Evidence{Subject: node.Name, Text: node.MAC + " " + node.Disk})
	}
	fix.AddFiles(m, msg.MediaWriteEntries, files...)
	fix.Warn(msg.MediaWarnPXE, wiped)
	return nil
}

func addISOs(m machine.Machine, fix *change.Plan, kit *media.Kit, catalogue *content.Catalogue) error {
	var drafts []change.File
	var images []change.Action
	var wiped []probes.Evidence
	for _, node := range kit.Machines {
		if kit.HasISO(m, catalogue, node) {
			continue
		}
		menus, err := kit.ISOMenus(catalogue, node)
		if err != nil {
			return err
		}
		target := kit.ISOPath(node)
		arguments := []string{"-no_rc", "-indev", "stdio:" + kit.SourcePath, "-outdev", "stdio:" + partial(target)}
		for _, menu := range menus {
			draft := change.File{Path: filepath.Join(kit.Folder(), node.Name, menu.Path), Text: menu.Text}
			drafts, arguments = append(drafts, draft), append(arguments, "-map", draft.Path, menu.Path)
		}
		// "replay" keeps the BIOS and UEFI boot entries and the partition table.
		images = append(images, writeISO(change.Program{Path: media.Xorriso, Arguments: append(arguments, "-boot_image", "any", "replay")}, target))
		wiped = append(wiped, probes.Evidence{Subject: filepath.Base(target), Text: node.Address.String() + " " + node.Disk})
	}
	fix.Warn(msg.MediaWarnISO, wiped)
	fix.AddDrafts(m, msg.MediaWriteMenus, drafts...)
	fix.Add(msg.MediaWriteIsos(media.Xorriso), images...)
	return nil
}

func partial(target string) string { return target + ".partial" }

// writeISO gives the image its name only when it is whole.
func writeISO(program change.Program, target string) change.Action {
	action, unfinished := program.Action(target), partial(target)
	action.Saves = []string{target}
	action.Command = strings.Join([]string{"rm -f " + content.Quote(unfinished), action.Command, "mv " + content.Quote(unfinished) + " " + content.Quote(target)}, " && ")
	action.Do = func(ctx context.Context) error {
		if err := os.Remove(unfinished); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := program.Run(ctx); err != nil {
			_ = os.Remove(unfinished) // It may be what filled the disk.
			return err
		}
		return os.Rename(unfinished, target)
	}
	return action
}
