package media

import (
	"path"
	"path/filepath"

	"heeler/content"
)

// Copy is a download that must also lie elsewhere.
type Copy struct{ From, To string }

// onTFTP: neither plain PXELINUX nor every GRUB can fetch over HTTP.
func (k *Kit) onTFTP(p part) string { return path.Join("rhcos", k.parts[p]) }

// Listing gives every machine's arguments, to read or to type.
func (k *Kit) Listing(catalogue *content.Catalogue) (string, error) {
	type entry struct {
		Name      string
		Arguments []string
	}
	var entries []entry
	for _, node := range k.Machines {
		entries = append(entries, entry{node.Name, k.Arguments(node)})
	}
	return content.Render(catalogue, "openshift/kernel-arguments.txt", entries)
}

// Copies put the kernel and its initramfs where the entries look for them.
func (k *Kit) Copies() []Copy {
	var copies []Copy
	for _, p := range []part{kernel, initramfs} {
		copies = append(copies, Copy{filepath.Join(k.FileServer.Folder, k.parts[p]), filepath.Join(k.TFTPFolder, k.onTFTP(p))})
	}
	return copies
}
