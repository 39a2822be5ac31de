package media

import (
	"path"
	"path/filepath"
	"strings"

	"heeler/content"
	"heeler/probes/openshift/plan"
)

// Text is a file to write.
type Text struct{ Path, Text string }

// Copy is a download that must also lie elsewhere.
type Copy struct{ From, To string }

// entry is a node as the templates see it.
type entry struct {
	plan.Node
	Arguments         []string
	Kernel, Initramfs string
}

func (k *Kit) entry(node plan.Node) entry {
	return entry{node, k.Arguments(node), k.onTFTP(kernel), k.onTFTP(initramfs)}
}

// onTFTP: neither plain PXELINUX nor every GRUB can fetch over HTTP.
func (k *Kit) onTFTP(p part) string { return path.Join("rhcos", k.parts[p]) }

// Listing gives every machine's arguments, to read or to type.
func (k *Kit) Listing(catalogue *content.Catalogue) (string, error) {
	var entries []entry
	for _, node := range k.Machines {
		entries = append(entries, k.entry(node))
	}
	return content.Render(catalogue, "ocp-kernel-arguments.txt", entries)
}

// Entries are a node's PXE entries, for BIOS and for UEFI. Each loader looks for a file named after the MAC.
func (k *Kit) Entries(catalogue *content.Catalogue, node plan.Node) ([]Text, error) {
	name := "01-" + strings.ReplaceAll(node.MAC, ":", "-")
	bios, err := content.Render(catalogue, "ocp-pxelinux.cfg", k.entry(node))
	if err != nil {
		return nil, err
	}
	uefi, err := content.Render(catalogue, "ocp-grub.cfg", k.entry(node))
	return []Text{{filepath.Join(k.TFTPFolder, "pxelinux.cfg", name), bios}, {filepath.Join(k.TFTPFolder, "grub.cfg-"+name), uefi}}, err
}

// Copies put the kernel and its initramfs where the entries look for them.
func (k *Kit) Copies() []Copy {
	var copies []Copy
	for _, p := range []part{kernel, initramfs} {
		copies = append(copies, Copy{filepath.Join(k.FileServer.Folder, k.parts[p]), filepath.Join(k.TFTPFolder, k.onTFTP(p))})
	}
	return copies
}
