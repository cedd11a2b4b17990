# 'make dist' fills in the version. Package names are Fedora's.

# rpmbuild --with ssc adds the package for Qualcomm's sensors.
%bcond_with ssc

# dwz cannot read Swift's debugging information.
%global _find_debuginfo_dwz_opts %{nil}
%global make_variables PREFIX=%{_prefix} LIBEXECDIR=%{_libexecdir} UPRIGHT_BIN="${UPRIGHT_BIN:-.build/release}"
%global setup_script %{_libexecdir}/upright/upright-setup
%global selinux_module %{_datadir}/selinux/packages/upright.cil

Name:           upright
Version:        @VERSION@
Release:        1%{?dist}
Summary:        Screen rotation, light, proximity and compass sensor service
# The programs contain the Swift runtime and part of libstdc++.
License:        MIT AND Apache-2.0 WITH Swift-exception AND GPL-3.0-or-later WITH GCC-exception-3.1
Source:         upright-%{version}.tar.gz

BuildRequires:  gcc-c++
BuildRequires:  libstdc++-static
BuildRequires:  make
BuildRequires:  pkgconfig(dbus-1)
BuildRequires:  pkgconfig(libdrm) >= 2.4.112
BuildRequires:  pkgconfig(libudev)
BuildRequires:  pkgconfig(wayland-client) >= 1.20
BuildRequires:  pkgconfig(xcb-randr)
BuildRequires:  pkgconfig(xcb-xinput)
BuildRequires:  swift-lang >= 6.0
Requires:       dbus
# The daemon loads it at run time.
Requires:       libiio
Requires:       polkit
Requires:       systemd-udev
# uprightctl loads these when it turns a screen.
Recommends:     libwayland-client
Recommends:     libxcb
Requires(post): systemd
Requires(post): (policycoreutils if selinux-policy-base)
Provides:       iio-sensor-proxy = 3.9
# KWin and Cinnamon require this name, and dnf would remove them with iio-sensor-proxy.
Provides:       iio-sensor-proxy%{?_isa} = 3.9
Conflicts:      iio-sensor-proxy

%description
Upright reads a machine's accelerometer, ambient light sensor, proximity
sensor and compass, and serves them on D-Bus with the interface of
iio-sensor-proxy, whose place it takes.

%if %{with ssc}
%package ssc
Summary:        Qualcomm Sensor Core support for Upright
# The program links libssc.
License:        MIT AND GPL-3.0-or-later
BuildRequires:  pkgconfig(libssc) >= 0.4
BuildRequires:  pkgconfig(qrtr-glib)
Requires:       upright = %{version}-%{release}

%description ssc
Lets Upright read the sensors behind a Snapdragon's DSP.
%endif

%prep
%autosetup

%build
make all %{?with_ssc:ssc}

%install
make install %{?with_ssc:install-ssc} DESTDIR=%{buildroot} %{make_variables}
rm %{buildroot}%{_datadir}/doc/upright/LICENSE
install -D -m 644 packaging/selinux/upright.cil %{buildroot}%{selinux_module}

%post
systemd-sysusers upright.conf || :
if [ $1 = 1 ]; then echo "To make the screen rotate, run 'uprightctl setup' in your desktop, without sudo."; fi

# Last, because the removal of iio-sensor-proxy stops whatever has that unit's name.
%posttrans
if [ -x /usr/sbin/semodule ]; then semodule --priority=200 --install=%{selinux_module} || :; fi
%{setup_script} start || :

%preun
if [ $1 = 0 ]; then %{setup_script} stop || :; fi

%postun
if [ $1 = 0 ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload || :
    udevadm control --reload || :
    udevadm trigger --settle --subsystem-nomatch=input --property-match='SYSTEMD_WANTS=*upright.service*' || :
    # Of the input devices, only accelerometers: a proximity switch can be part of a keyboard.
    udevadm trigger --settle --sysname-match='event*' --property-match=ID_INPUT_ACCELEROMETER=1 || :
fi
if [ $1 = 0 ] && [ -x /usr/sbin/semodule ]; then semodule --priority=200 --remove=upright || :; fi

%files
%license LICENSE
%doc %{_datadir}/doc/upright
%dir %{_sysconfdir}/upright
%config(noreplace) %{_sysconfdir}/upright/upright.conf
%{_bindir}/*
%{_libexecdir}/upright
%{_prefix}/lib/systemd/system/*
%{_prefix}/lib/systemd/user/*
%{_prefix}/lib/sysusers.d/*
%{_prefix}/lib/udev/rules.d/*
%{_datadir}/bash-completion/completions/*
%{_datadir}/dbus-1/*/*
%{_datadir}/fish/vendor_completions.d/*
%{_datadir}/polkit-1/*/*
%{selinux_module}
%{_datadir}/zsh/site-functions/*
%{_mandir}/man?/*

%if %{with ssc}
%exclude %{_libexecdir}/upright/upright-ssc
%exclude %{_prefix}/lib/*/*/*upright-ssc*
%exclude %{_mandir}/man8/upright-ssc.8*

%files ssc
%{_libexecdir}/upright/upright-ssc
%{_prefix}/lib/*/*/*upright-ssc*
%{_mandir}/man8/upright-ssc.8*

%posttrans ssc
%{setup_script} start || :

%preun ssc
if [ $1 = 0 ] && [ -d /run/systemd/system ]; then systemctl stop upright-ssc.socket 'upright-ssc@*' || :; fi

# The daemon, if it stays, must forget these sensors.
%postun ssc
if [ $1 = 0 ] && [ -x %{setup_script} ]; then %{setup_script} start || :; fi
%endif

%changelog
* @DATE@ @MAINTAINER@ - @VERSION@-1
- See CHANGELOG.md.
