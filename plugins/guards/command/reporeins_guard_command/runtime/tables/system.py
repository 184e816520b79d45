"""Disks and the operating system."""

TABLE = {
    "command.disk": """
mkfs|mke2fs|mkswap|mkntfs|mkdosfs|newfs|blkdiscard ... /dev/*|$?
wipefs -a|--all|-o|--offset !-n
fdisk|gdisk|cfdisk|sfdisk ... /dev/* !-l|--list|-d|--dump|-J|--json|-s
sgdisk -Z|-z|--zap|--zap-all|-o|--clear|-d|--delete|-n|--new
parted ... mklabel|mktable|mkpart|rm|resizepart !*.img
badblocks -w
hdparm --security-erase*
nvme format|sanitize|delete-ns
cryptsetup luksformat|erase|lukserase|lukskillslot|luksremovekey
mdadm --zero-superblock|--create|-C
lvremove|vgremove|pvremove|lvreduce|pvcreate * !-t|--test
zpool destroy|labelclear
diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat
diskutil apfs delete*|erase*
format|format.com *: !/?
diskpart
format-volume|clear-disk|remove-partition|initialize-disk
""",
    "command.system": """
zfs destroy|rollback !-n
btrfs subvolume|subvol delete
tmutil delete*
vssadmin|wbadmin delete
shutdown !-c|-k|--show !/a
reboot|halt|poweroff|stop-computer|restart-computer
init|telinit 0|1|6
systemctl:
    poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency|isolate
    stop|kill|disable|mask !--user
service * stop
launchctl bootout|remove|reboot
stop-service|remove-service|remove-localuser|clear-eventlog|clear-recyclebin
sc delete
reg delete
bcdedit /delete|/deletevalue
crontab -r
userdel|deluser|groupdel|delgroup *
passwd -d|-l|--delete|--lock
iptables|ip6tables -F|--flush|-X|-P
nft flush|delete
ufw disable|reset
setenforce 0|permissive
killall5
pkill . -9|-f|-KILL
umount -a|--all
journalctl --vacuum-time|--vacuum-size|--vacuum-files
brew uninstall|remove|rm --ignore-dependencies|--zap
robocopy ... /mir|/purge|/move !/l
pkill|killall -u|--user
apt|apt-get|dnf|yum|zypper remove|purge|erase|autoremove !-s
pacman -R
wsl --unregister
virsh destroy|undefine|vol-delete|pool-delete
gpg --delete-secret-key|--delete-secret-keys|--delete-secret-and-public-key
""",
}
