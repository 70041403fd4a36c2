# What the page says, apart from the stimuli. The translations are model-written.
en:
  title: Describing where things are
  agree: I agree to take part
  decline: I do not agree
  declined: You have not taken part, and no answer was recorded. You may close this page.
  instructions: >-
    Each screen tells you, or shows you, where some objects are on a grid, and asks a question about
    them. Answer as you would in everyday speech, without help from anyone or any program. You can
    use the keyboard, a mouse or touch.
  next: Continue
  practice: Practice
  begin: The practice is over. The study begins now.
  answer: Your answer
  check: This screen checks that you are reading. Please answer with the number {number}.
  progress: Progress
  resume: Your answers so far are kept.
  someone_else: I am a new participant
  save_so_far: Download the answers so far
  saving: Saving your answers. Please keep this page open, and check your connection if this takes long.
  thanks: Thank you. You have finished.
  saved: Your answers are in a file that this browser has just downloaded. Your code is {code}.
  save_again: Download the file again
  next_participant: Start with the next participant
  offline: The study could not be loaded. Please check your connection, and reload this page.
es:
  title: Describir dónde están las cosas
  agree: Acepto participar
  decline: No acepto
  declined: No has participado, y no se ha registrado ninguna respuesta. Puedes cerrar esta página.
  instructions: >-
    Cada pantalla te dice, o te muestra, dónde están unos objetos en una cuadrícula, y te hace una
    pregunta sobre ellos. Responde como lo harías al hablar, sin ayuda de nadie ni de ningún
    programa. Puedes usar el teclado, el ratón o la pantalla táctil.
  next: Continuar
  practice: Práctica
  begin: La práctica ha terminado. Ahora empieza el estudio.
  answer: Tu respuesta
  check: Esta pantalla comprueba que estás leyendo. Responde con el número {number}.
  progress: Progreso
  resume: Tus respuestas anteriores se han conservado.
  someone_else: Soy otra persona
  save_so_far: Descargar las respuestas dadas hasta ahora
  saving: Guardando tus respuestas. No cierres esta página, y revisa tu conexión si tarda mucho.
  thanks: Gracias. Has terminado.
  saved: Tus respuestas están en un archivo que este navegador acaba de descargar. Tu código es {code}.
  save_again: Descargar el archivo de nuevo
  next_participant: Empezar con la siguiente persona
  offline: No se pudo cargar el estudio. Revisa tu conexión y vuelve a cargar esta página.
zh:
  title: 描述物体的位置
  agree: 我同意参加
  decline: 我不同意
  declined: 您没有参加本研究，也没有任何回答被记录。您可以关闭此页面。
  instructions: 每一屏会说明或显示一些物体在网格中的位置，并提出一个问题。请像平时说话那样回答，不要借助他人或任何程序。您可以使用键盘、鼠标或触摸屏。
  next: 继续
  practice: 练习
  begin: 练习结束，正式研究现在开始。
  answer: 您的回答
  check: 这一屏用来确认您在认真阅读。请用数字{number}作答。
  progress: 进度
  resume: 您之前的回答已保留。
  someone_else: 我是新的参与者
  save_so_far: 下载目前的回答
  saving: 正在保存您的回答。请不要关闭此页面；如果时间较长，请检查网络连接。
  thanks: 谢谢，您已完成。
  saved: 您的回答已保存在浏览器刚刚下载的文件中。您的编号是{code}。
  save_again: 重新下载文件
  next_participant: 开始下一位参与者
  offline: 无法加载研究。请检查网络连接，然后刷新此页面。
