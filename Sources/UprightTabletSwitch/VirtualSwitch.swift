import Glibc
import UprightCUinput
import UprightLinux
import UprightProtocol

/// The uinput device with `SW_TABLET_MODE`, behind standard input.
///
/// systemd opens `/dev/uinput` and keeps a copy of the descriptor, so the device outlives this process.
/// It must: if the switch vanishes while on, libinput leaves the keyboard off for good.
struct VirtualSwitch {
    enum State { case absent, off, on }

    private(set) var state: State = .absent

    /// Takes over the device of an earlier process, if there is one, and turns it off.
    init() throws(Errno) {
        do {
            try systemCall { uinput_check_device(STDIN_FILENO) }
        } catch .notFound {
            return
        }
        state = .on
        try change(to: .off)
    }

    mutating func change(to new: State) throws(Errno) {
        guard new != state else { return }
        if state == .absent { try systemCall { uinput_create_tablet_switch(STDIN_FILENO, Hinge.switchName) } }
        try systemCall { uinput_set_tablet_switch(STDIN_FILENO, new == .on ? 1 : 0) }
        if new == .absent { try systemCall { uinput_destroy(STDIN_FILENO) } }
        state = new
    }
}
