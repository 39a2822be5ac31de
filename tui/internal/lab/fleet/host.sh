# The first process of a host, in its new namespaces and in the fleet's folder: NAME USER PASSWORD.
# Whatever a login or heeler might write to is a tmpfs or an overlay, and the rest is read-only.
name=$1 user=$2 password=$3
mount -t tmpfs -o mode=755 tmpfs /run
mkdir /run/sshd /run/lab /run/lab/cgroup
cp host_key key.pub /run/lab
cd /
for folder in etc usr; do
	mkdir /run/lab/$folder /run/lab/$folder-work
	mount -t overlay -o lowerdir=/$folder,upperdir=/run/lab/$folder,workdir=/run/lab/$folder-work overlay /$folder
done
for folder in /tmp /var/tmp /dev/shm; do mount -t tmpfs -o mode=1777 tmpfs $folder; done
for folder in /root /home /usr/local /var/log /var/lib; do mount -t tmpfs -o mode=755,size=200g tmpfs $folder; done
mount -o remount,bind,ro /
mount --rbind /sys/fs/cgroup /run/lab/cgroup
mount -t sysfs -o ro sysfs /sys
mount --rbind /run/lab/cgroup /sys/fs/cgroup

echo "$name" > /proc/sys/kernel/hostname
rm -f /etc/machine-id /etc/resolv.conf
tr -d - < /proc/sys/kernel/random/uuid > /etc/machine-id
echo nameserver 192.0.2.1 > /etc/resolv.conf
echo 127.0.0.1 localhost > /etc/hosts
mkdir -p /run/systemd/system /usr/local/bin /usr/local/sbin "/home/$user"
# The host check looks for it. It is not executable, so nothing runs it.
: > /usr/local/sbin/iptables

printf '%s\n' root:x:0:0::/root:/bin/sh sshd:x:100:65534::/run/sshd:/bin/false \
	"$user:x:1000:1000::/home/$user:/bin/sh" core:x:1001:1001::/tmp:/bin/sh > /etc/passwd
printf '%s:*:19000::::::\n' root sshd "$user" core > /etc/shadow
echo "$user:$password" | chpasswd -c SHA512
chown 1000:1000 "/home/$user"
chmod 644 /run/lab/key.pub
printf '%s\n' 'HostKey /run/lab/host_key' 'AuthorizedKeysFile /run/lab/key.pub' 'UsePAM no' 'UseDNS no' 'PidFile /run/sshd.pid' > /run/lab/sshd_config
echo ready
exec "$(command -v sshd)" -D -f /run/lab/sshd_config -E /run/lab/sshd.log > /dev/null 2>&1
