// A new club most likely plays in its founder's own time zone.
const field = document.getElementById("id_time_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...field.list.options].some((option) => option.value === zone)) field.value = zone;
