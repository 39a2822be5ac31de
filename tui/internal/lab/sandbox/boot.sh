# The sandbox's first process. Arguments: the real mount namespace, an empty folder, the token, then pairs of a name and a folder to lend.
[ "$(readlink /proc/self/ns/mnt)" != "$1" ] && [ $$ = 1 ] || exit 1
root=$2 token=$3
shift 3
read -r outside _ </proc/self/stat

lend() {
	mkdir -p "$2"
	mount --bind "$1" "$2"
	mount -o remount,bind,ro "$2"
}

mount -t tmpfs -o mode=755 "$token" "$root"
cd "$root"
mkdir -p dev etc/systemd/system/multi-user.target.wants mnt old opt proc root run srv sys tmp var/lib var/log
ln -s /run var/run
for folder in usr bin sbin lib lib64 etc/alternatives; do
	if [ -L /$folder ]; then cp -P /$folder $folder; elif [ -d /$folder ]; then lend /$folder $folder; fi
done
mount -t tmpfs -o mode=755 "$token" usr/local
mkdir usr/local/bin usr/local/sbin
while [ $# -gt 0 ]; do
	lend "$2" "lent/$1"
	shift 2
done
cp -L /etc/passwd /etc/group /etc/os-release etc
cp -a /dev/null /dev/zero /dev/urandom /dev/tty dev
[ ! -e /dev/fuse ] || cp -a /dev/fuse dev
ln -s /proc/self/fd dev/fd
mount -t proc "$token" proc
lend proc/sys proc/sys
mount -t sysfs -o ro sysfs sys
touch "$token"

pivot_root . old
cd /
umount -l /old
echo "$outside"
exec >/dev/null 2>&1
# Waiting also reaps the orphans.
while :; do
	sleep 3600 &
	wait || true
done
