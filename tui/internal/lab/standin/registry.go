package standin

import "testing"

// StartRegistry runs docker-registry with this configuration, and waits for address.
func StartRegistry(t testing.TB, address, config string) (stop func()) {
	t.Helper()
	return start(t, address, "docker-registry", "serve", writeFile(t, "registry.yml", config))
}
