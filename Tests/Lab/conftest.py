# Those tests create kernel devices, and run only inside the lab.
collect_ignore = ["Guest"]
