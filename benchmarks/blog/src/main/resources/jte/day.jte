@param java.time.LocalDate day
<time>${java.time.format.DateTimeFormatter.ofPattern("d MMMM yyyy", java.util.Locale.US).format(day)}</time>
